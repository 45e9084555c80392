"""The command speaks the language of the locale, or of `--language`."""

import errno
import re
import socket
from uuid import uuid4

import pytest
from typer.testing import CliRunner

from minutary.errors import MinutaryError
from minutary.locales.translation import translate
from minutary_cli import terminal
from minutary_cli.error_messages import environment_error
from minutary_cli.generating.finalizing import finalize_output
from minutary_cli.generating.manifest import Manifest
from minutary_cli.generating.output import OutputFolder
from minutary_cli.local.cache import run_program
from minutary_cli.local.ports import require_free
from minutary_cli.main import FOR_OPERATORS, FOR_SECRETARIES, app
from minutary_cli.sandbox.server import ThreadedServer
from minutary_cli.wiring.http import listen
from tests.support.systems import clean_environment, minutary, running_embedded

NO_LOCALE = dict.fromkeys(["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"], "")
ENGLISH_PHRASE = re.compile(r"(?<![\w`/.-])[A-Za-z]+ [a-z]+\b")


def russian_locale(**variables):
    return clean_environment(**NO_LOCALE | {"LANG": "ru_RU.UTF-8"} | variables)


@pytest.fixture
def invoke():
    yield lambda *arguments: CliRunner().invoke(app, [*map(str, arguments)], prog_name="minutary")
    terminal.use_language("en")


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru"}, "ru"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "rue_UA"}, "en"),
        ({"LANG": "ru_RU", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LC_MESSAGES": "en_GB", "LC_ALL": "ru_UA@euro"}, "ru"),
        ({"LC_ALL": "en_GB", "LANGUAGE": "kk:ru:en"}, "ru"),
        ({"LANG": "ru_RU", "LANGUAGE": "en:ru"}, "en"),
        ({"LC_ALL": "C", "LANGUAGE": "ru"}, "en"),
    ],
)
def test_the_locale_gives_the_language(variables, language, configure):
    configure(NO_LOCALE | variables)
    assert terminal.locale_language() == language


def test_a_russian_locale_translates_the_output_and_not_the_record(cranes, out):
    generated = minutary("generate", cranes, "--out", out, environment=russian_locale())
    assert generated.stdout.splitlines() == [
        f"Протокол  {out / 'protocol.docx'} (версия 1)",
        f"Выписки   {out / 'extracts'} (сформировано: 3, без изменений: 0)",
    ]
    assert "Чтение заседания" in generated.stderr
    assert not re.search("[а-я]", (out / "protocol.json").read_text(encoding="utf-8"))

    finalized = minutary("finalize", out, "--language", "en", environment=russian_locale())
    assert finalized.stdout == "Version 1 is finalized.\n"


def test_a_refusal_keeps_its_code(tmp_path):
    said = minutary("--language", "ru", "finalize", tmp_path, status=1).stderr
    assert said == f"NOT_FOUND: В папке {tmp_path} нет протокола. Выполните `minutary generate`.\n"


def test_a_problem_is_translated_whether_it_is_found_here_or_on_a_server(cranes, out, tmp_path):
    (cranes.path / "drafts/2.docx").write_text("Not a Word file.")
    checked = minutary("check", cranes, "--language", "ru", status=1).stderr.splitlines()[0]
    with running_embedded(tmp_path / "server") as server:
        options = "--out", out, "--server", server.url, "--language", "ru"
        refusal = minutary("generate", cranes, *options, status=1).stderr.splitlines()[-1]
    assert refusal.startswith("SOURCE_UNREADABLE: Вопрос 2")
    assert ENGLISH_PHRASE.findall(refusal) == []
    assert checked.endswith(f": ошибка {refusal}")


def test_russian_does_not_crash_a_western_code_page(tmp_path):
    windows = russian_locale(PYTHONIOENCODING="cp1252")
    assert "minutary generate" in minutary("init", tmp_path, environment=windows).stdout


def test_the_language_of_init_is_only_that_of_the_documents(invoke, tmp_path):
    assert "Edit meeting.yaml" in invoke("init", tmp_path / "a", "--language", "ru").stdout
    printed = invoke("--language", "ru", "init", tmp_path / "b", "--language", "en").stdout
    assert "Отредактируйте meeting.yaml" in printed
    assert (tmp_path / "b/templates/default/en").is_dir()


def test_an_unknown_language_is_wrong_usage(invoke):
    result = invoke("check", "x", "--language", "de")
    assert (result.exit_code, "give one of ru, en" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "command", [[], *([each.__name__.removesuffix("_meeting")] for each in FOR_SECRETARIES)]
)
def test_a_secretarys_help_is_translated(command, invoke):
    page = " ".join(invoke("--language", "ru", *command, "--help").stdout.split())
    without_typers_notes = re.sub(r"\[.*?\]|minutary \w+", "", page)
    assert page.startswith("Использование:")
    assert ENGLISH_PHRASE.findall(without_typers_notes) == []


@pytest.mark.parametrize("command", [each.__name__.replace("_", "-") for each in FOR_OPERATORS])
def test_an_operators_help_lists_its_options(command, invoke):
    assert "Show this message and exit." in invoke(command, "--help").stdout


def test_the_commands_own_errors_have_ids_and_russian(tmp_path, out):
    def write_edited():
        with OutputFolder.locked(out) as output:
            output.update_manifest(
                written={"a.docx": ("0",), "b.docx": ("0",)}, protocol_id=uuid4()
            )
        for name in ("a.docx", "b.docx"):
            (out / name).write_text("edited")
        finalize_output(out, None)

    (tmp_path / "damaged.json").write_text("{")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for message_id, provoke in {
            "finalize.no_protocol": lambda: finalize_output(tmp_path, None),
            "finalize.edited": write_edited,
            "output.manifest_damaged": lambda: Manifest.read(tmp_path / "damaged.json"),
            "serve.cannot_listen": lambda: listen("127.0.0.1", port),
            "sandbox.cannot_listen": ThreadedServer(None, "ECM", port).start,
            "local.port_in_use": lambda: require_free(port, "Kafka"),
            "local.step_failed": lambda: run_program("false", ["false"]),
        }.items():
            with pytest.raises(MinutaryError) as raised:
                provoke()
            assert raised.value.problem.id == message_id
            assert ENGLISH_PHRASE.findall(translate(raised.value.message, "ru")) == []


def test_an_error_of_the_system_is_translated():
    reason = environment_error(PermissionError(errno.EACCES, "Permission denied", "out"))
    assert (reason, translate(reason, "ru")) == ("out: Permission denied.", "out: Нет доступа.")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_check_names_a_problems_line_once(tmp_path, language):
    (tmp_path / "meeting.yaml").write_text("number: 1\nnumber: 2\n")
    lines = minutary("check", tmp_path, "--language", language, status=1).stderr.splitlines()
    (repeated,) = (line for line in lines if line.startswith("meeting.yaml:2: "))
    assert repeated.count("meeting.yaml") == 1
