"""A sample of what `python -m benchmarks.word_corpus` does, and of the fidelity check."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import word_corpus
from benchmarks.word_corpus import Written
from tests.support import docx_writing as w
from tests.support.outside_data import SHARED, needs_shared
from tests.support.validator import new_errors, validation_errors
from tests.word import drafts
from tests.word.drafts import RED

SAMPLE = [
    path for path in sorted(SHARED.glob("corpus/*/*.docx"))[5::24] if word_corpus.is_accepted(path)
]


def saved(path, content):
    path.write_bytes(content)
    return path


@pytest.fixture(scope="module")
def hardest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hardest")
    files = [saved(folder / f"{make.__name__}.docx", make(RED)) for make in drafts.HARDEST]
    return word_corpus.write_meeting(files, folder / "out")


@pytest.mark.programs
def test_the_validator_finds_nothing_in_a_protocol_of_the_hardest_drafts(hardest):
    assert validation_errors(hardest[0].path) == []


@pytest.mark.programs
def test_libreoffice_shows_the_hardest_drafts_with_their_own_list_numbers(hardest):
    assert list(word_corpus.libreoffice_findings(hardest)) == []


@pytest.mark.programs
def test_the_validator_tells_a_new_error_from_an_inherited_one(tmp_path):
    valid = saved(tmp_path / "valid.docx", w.word_file("Text"))
    broken = saved(tmp_path / "broken.docx", w.word_file(w.p("Text", props="<w:b/>")))
    assert new_errors(broken, [valid])
    assert not new_errors(broken, [valid, broken])


@pytest.mark.programs
def test_libreoffice_notices_a_list_that_counts_on_and_a_file_that_does_not_open(tmp_path):
    draft = saved(tmp_path / "draft.docx", drafts.with_restarted_list(RED))
    lost = {'<w:numId w:val="2"/>': '<w:numId w:val="1"/>'}
    counts_on = saved(tmp_path / "counts.docx", w.edited(draft.read_bytes(), lost))
    cut = saved(tmp_path / "cut.docx", draft.read_bytes()[:300])
    findings = word_corpus.libreoffice_findings(
        [Written(counts_on, [draft]), Written(cut, [draft])]
    )
    assert [path for path, _ in findings] == [counts_on, counts_on, cut]


@needs_shared
@pytest.mark.programs
def test_both_readers_find_nothing_new_in_a_sample_of_real_files(tmp_path):
    written = word_corpus.write_meeting(SAMPLE[::2], tmp_path)
    assert list(word_corpus.validator_findings(written[:1])) == []
    assert list(word_corpus.libreoffice_findings(written[:1])) == []


@needs_shared
def test_a_sample_of_real_files_comes_through_the_command_whole():
    command = Path(sys.executable).with_name("minutary")
    check = [sys.executable, "-B", SHARED / "tools" / "fidelity.py", "--command", command]
    done = subprocess.run([*check, *SAMPLE], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
