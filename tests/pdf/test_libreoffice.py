"""How LibreOffice is found, started and stopped."""

import pytest

from minutary.errors import ErrorCode, Refusal
from minutary.locales.translation import translate
from tests.support.docx_writing import word_file
from tests.support.pdfs import to_pdfs
from tests.support.stuck_office import StuckOffice
from tests.support.waiting import wait_until


def test_a_run_gets_no_secrets_and_is_stopped_with_its_children(tmp_path, configure):
    office = StuckOffice(tmp_path)
    secrets = {"AWS_SECRET_ACCESS_KEY": "a", "PGPASSWORD": "b", "https_proxy": "c"}
    configure({"MINUTARY_OFFICE_COMMAND": office.program, "MINUTARY_OFFICE_SECONDS": 2})
    configure({"LANG": "C.UTF-8", **secrets})

    (problem,) = to_pdfs(tmp_path, protocol=b"").problems

    assert (problem.code, problem.file) == (ErrorCode.TIMED_OUT, "protocol")
    assert "did not finish protocol in 2 seconds" in problem.message
    assert "MINUTARY_OFFICE_SECONDS" in problem.message
    wait_until(office.has_ended)
    given = office.environment()
    assert given["LANG"] == "C.UTF-8"
    assert not given.keys() & {*secrets, "MINUTARY_OFFICE_COMMAND"}


def test_only_the_file_that_it_hangs_on_is_blamed(tmp_path, configure):
    """This stand-in hangs on an empty file, and writes a damaged PDF of any other."""
    program = tmp_path / "soffice"
    program.write_text(
        '#!/bin/sh\nfor each; do case "$each" in\n'
        '*/out) out="$each"; mkdir "$out";;\n'
        '*.docx) [ -s "$each" ] || sleep 600; echo > "$out/$(basename "$each" docx)pdf";;\n'
        "esac; done\n"
    )
    program.chmod(0o755)
    configure({"MINUTARY_OFFICE_COMMAND": program, "MINUTARY_OFFICE_SECONDS": 2})

    made = to_pdfs(tmp_path, before=word_file("One"), stuck=b"", after=word_file("Two"))

    assert [(each.file, each.id) for each in made.problems] == [
        ("before", "pdf.damaged"),
        ("stuck", "pdf.timed_out"),
        ("after", "pdf.damaged"),
    ]
    assert "не обработал файл stuck за 2 с" in translate(made.problems[1].message, "ru")


def test_the_rest_are_given_up_when_it_hangs_on_every_file(tmp_path, configure):
    program = StuckOffice(tmp_path).program
    configure({"MINUTARY_OFFICE_COMMAND": program, "MINUTARY_OFFICE_SECONDS": 1})
    made = to_pdfs(tmp_path, **dict.fromkeys("abcde", b""))
    assert [each.file for each in made.problems] == list("abcde")
    assert [each.id for each in made.problems] == ["pdf.timed_out"] * 3 + ["pdf.not_tried"] * 2


def test_a_version_that_is_too_old_is_named(tmp_path, configure):
    configure({"MINUTARY_OFFICE_COMMAND": StuckOffice(tmp_path, "6.4.7.2").program})
    with pytest.raises(Refusal, match=r"7\.4 or later, and this is LibreOffice 6\.4\."):
        to_pdfs(tmp_path, protocol=b"")


def test_without_libreoffice_the_message_says_what_to_install(tmp_path, configure):
    configure({"MINUTARY_OFFICE_COMMAND": "no-such-program"})
    with pytest.raises(Refusal, match="libreoffice-writer and libreoffice-math"):
        to_pdfs(tmp_path, protocol=b"")


def test_files_after_one_that_crashes_it_are_tried_again(tmp_path, configure):
    program = tmp_path / "soffice"
    program.write_text(f'#!/bin/sh\n[ "$1" = --version ] || echo "$@" >> {tmp_path}/runs\nexit 1\n')
    program.chmod(0o755)
    configure({"MINUTARY_OFFICE_COMMAND": program})

    made = to_pdfs(tmp_path, first=b"", second=b"")

    assert [problem.file for problem in made.problems] == ["first", "second"]
    assert [run.count(".docx") for run in (tmp_path / "runs").read_text().splitlines()] == [2, 1]
