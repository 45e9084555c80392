"""How files are divided among the workers, and stored."""

import asyncio
from uuid import UUID

import pytest

from minutary.errors import ErrorCode, Problem
from minutary.pdf.converter import Converter
from minutary.pdf.result import Converted
from minutary.proof.stored_pdfs import StoredPdfs
from tests.support.gateway import running_gateway


def names(extracts):
    return ["protocol.docx", *(f"extracts/{number}.docx" for number in range(extracts))]


@pytest.mark.parametrize(
    ("at_once", "extracts", "sizes"),
    [
        (2, 200, [1, 50, 50, 50, 25, 25]),
        (2, 1, [1, 1]),
        (4, 100, [1, 25, 19, 15, 15, 26]),
        (1, 60, [50, 11]),
    ],
)
def test_the_protocol_goes_first_and_the_batches_get_smaller(at_once, extracts, sizes):
    batches = list(Converter(None, at_once).batches(names(extracts)))
    assert [len(batch) for batch in batches] == sizes
    assert [name for batch in batches for name in batch] == names(extracts)


class SlowOnTheProtocol(Converter):
    """Withholds every PDF, and finishes the protocol only with the last extract."""

    both_have_begun = asyncio.Barrier(2)

    async def to_pdfs(self, documents, folder):
        if documents.keys() & {"protocol.docx", "extracts/59.docx"}:
            await self.both_have_begun.wait()
        lost = {"code": ErrorCode.PDF_INCOMPLETE, "message": "Lost."}
        return Converted(problems=[Problem(file=name, **lost) for name in documents])


def test_extracts_are_converted_beside_the_protocol_and_reported_in_order(tmp_path):
    (word := tmp_path / "word").touch()
    with running_gateway(tmp_path / "gateway") as gateway:
        stored = StoredPdfs(gateway.backend.database, gateway.backend.files, UUID(gateway.upload()))
        converter = SlowOnTheProtocol(None, at_once=2)
        converting = stored.of(dict.fromkeys(names(60), word), tmp_path, converter)
        made = gateway.run(asyncio.wait_for(converting, 30))
    assert [problem.file for problem in made.problems] == names(60)
