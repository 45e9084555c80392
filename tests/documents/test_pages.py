"""Where pages break, as LibreOffice lays them out."""

import re

import pytest

from tests.documents.builders import generate, meeting_of, question
from tests.support.pdfs import pdf_text, to_pdfs

HEADING = re.compile(r"\d\. The plan|[А-Я ]+:?")
SIGNATURE = re.compile(r"Председатель|Секретарь|Выписка верна|«_")
LINES_ON_A_PAGE = 38


def pages_of(pdf):
    """Each page's lines, without its number."""
    text = pdf_text(pdf.read_bytes())
    pages = ([line.strip() for line in page.splitlines()] for page in text.split("\f")[:-1])
    return [[line for line in page if line and not line.isdigit()] for page in pages]


@pytest.mark.programs
def test_no_heading_outcome_or_signature_is_stranded_wherever_the_page_ends(tmp_path):
    actions = [{"text": "Sign it", "owner": "b"}, {"text": "Send it"}]
    documents = {}
    for length in range(1, LINES_ON_A_PAGE + 1):
        long = question(decision="A line.\n" * length)
        made = generate(meeting_of(long, question(actions=actions)))
        documents[f"protocol-{length}"] = made.protocol
        documents[f"extract-{length}"] = made.extracts["1"]

    converted = to_pdfs(tmp_path, **documents)

    assert converted.problems == []
    for name, pdf in converted.pdfs.items():
        pages = pages_of(pdf)
        for page in pages:
            assert not HEADING.fullmatch(page[-1]), name
            assert not SIGNATURE.match(page[0]), name
            assert not page[0].startswith("Решение принято"), name
        assert any(line.startswith("Председатель ") for line in pages[-1]), name
