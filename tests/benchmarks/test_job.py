import pytest

from benchmarks.job import PEERS, Job
from benchmarks.peers.floor import repack
from benchmarks.workload import PICTURE, draft
from tests.support.docx_reading import Document
from tests.support.docx_writing import edited, png, unzipped, zipped


@pytest.fixture
def job(tmp_path):
    return Job(tmp_path, questions=2)


def test_a_draft_has_all_that_the_workload_promises():
    document = Document(draft("7"))
    assert [len(row) for row in document.find("w:tbl/w:tr")] == [4] * 8
    assert {"1.", "4.3."} <= {line.split()[0] for line in document.lines}
    assert [note.split(".")[0] for note in document.notes()] == [" Note 7"]
    assert [len(file) // 1000 for file in document.files("//a:blip/@r:embed")] == [18]


def test_drafts_are_distinct_and_repeatable():
    one, other = Document(draft("1")), Document(draft("2"))
    assert one.content == draft("1")
    assert one.lines[1] != other.lines[1]
    assert one.parts[PICTURE] != other.parts[PICTURE]


def test_the_floor_keeps_every_part():
    before, after = Document(draft("1")), Document(repack(draft("1")))
    assert (after.parts.keys(), after.lines) == (before.parts.keys(), before.lines)


@pytest.mark.parametrize("tool", ["Minutary", *PEERS])
def test_each_tool_does_the_whole_job(job, tool):
    cost = job.run(tool)
    protocol, extract = (
        Document((job.out / name).read_bytes()) for name in ("protocol.docx", "extracts/2.docx")
    )
    assert [note[:8] for note in protocol.notes()] == [" Note 1.", " Note 2."]
    assert len(set(protocol.files("//a:blip/@r:embed"))) == 2
    assert protocol.lines.count("RESOLVED:") == 2
    assert extract.holds("Draft 2.")
    assert not extract.holds("Draft 1.")
    assert cost.cpu_seconds > 0
    assert cost.peak_mb > 10


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: edited(file, {"Draft 2.": "Draft"}),
        lambda file: edited(file, {"Note 2.": "Note"}),
        lambda file: zipped(unzipped(file) | {PICTURE: png("red")}),
    ],
    ids=["text", "footnote", "picture"],
)
def test_a_run_that_loses_something_does_not_count(job, spoil):
    job.run("docxtpl")
    extract = job.out / "extracts/2.docx"
    extract.write_bytes(spoil(extract.read_bytes()))
    with pytest.raises(AssertionError, match="draft 2"):
        job.require_whole(job.out)
