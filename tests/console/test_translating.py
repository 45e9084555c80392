import ast
import re
from pathlib import Path

import pytest

from minutary.documents.cutting.cut import described
from minutary.errors import Omission, OmissionReason
from minutary.word.notices import Notice
from minutary_gateway.console.translating import BLANK, translated
from minutary_gateway.console.wording import word_list
from tests.console.visiting import meeting_of, parsed, question, text
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped

ROOT = Path(__file__).parents[2]
PAIRS = word_list("ru-messages")


def test_every_sentence_is_still_worded_so_in_the_source():
    """Clause by clause, since the source builds many sentences from pieces."""
    sources = [path for top in ("shared", "services") for path in (ROOT / top).rglob("*.py")]
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_text())))
    written = "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
    clauses = {clause for key in PAIRS for clause in re.split(r"\{\w+\}|[.,;:] ", key)}
    assembled = {"not a set of keys"}
    gone = {clause for each in clauses if (clause := each.strip(" .«»")) not in written}
    assert {each for each in gone if len(each.split()) > 3} == assembled


def test_a_translation_uses_only_its_sentences_blanks():
    for original, translation in PAIRS.items():
        assert set(BLANK.findall(translation)) <= set(BLANK.findall(original)), original


@pytest.mark.parametrize("notice", Notice)
def test_every_warning_about_a_draft_is_translated(notice):
    said = translated("ru", f"Question 3.1, file drafts/a b.docx: {notice.value}")
    assert said.startswith("Вопрос 3.1, файл drafts/a b.docx: ")


def test_a_list_of_what_was_left_out_is_translated():
    parts = [Omission(reason=each, first_words="x", lines=2, words=3) for each in OmissionReason]
    said = translated("ru", f"Question 1, file a.docx: {described(parts[:5])}")
    assert said.count("«x» (строк: 2, слов: 3).") == 5
    assert all(translated("ru", described([part])) for part in parts)


def test_a_message_is_translated_whole_or_not_at_all():
    known = 'Question 2, sourceFileId: "{a}.docx" is not in the meeting\'s folder.'
    assert translated("ru", f'{known} Did you mean "b.docx"? (and 2 more)') == (
        "Вопрос 2, sourceFileId: файла «{a}.docx» нет в папке заседания. "
        "Возможно, имелось в виду «b.docx»? (и ещё ошибок: 2)"
    )
    assert translated("ru", f"{known} A sentence from a later release.") is None
    assert translated("en", known) is None


def test_the_usual_mistakes_are_explained_in_russian(visitor):
    files = {
        "pdf.docx": b"%PDF-1.7",
        "cut.docx": word_file("Lend.")[:300],
        "blank.docx": word_file(""),
        "prkk.docx": word_file("No heading, and no signature."),
    }
    held = meeting_of(
        *(question(name, sourceFileId=name) for name in ("pdf.docx", "cut.docx", "blank.docx")),
        question("Lost", sourceFileId="lost.docx"),
        question("Uncut", kind="prkk", prkkExtractFileId="prkk.docx"),
        question("Mistyped", speeker="Ada"),
        question("Stranger", votes={"zed": "for"}),
        question("Odd vote", votes={"ada": "perhaps"}),
        question("Unvoted", votes={}),
        question("Twin", number="1"),
        {"title": "No draft", "outcome": "adopted"},
        date="soon",
    )
    upload = [("zip", "m.zip", zipped(held, files))]
    answer = visitor.submit("/meetings", files=upload, headers={"Accept-Language": "ru"})
    problems = parsed(answer, 422).find_class("problem")
    assert len(problems) >= 12
    assert [text(each) for each in problems if each.xpath("p[@lang='en']")] == []
