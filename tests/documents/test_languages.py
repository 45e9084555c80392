"""Documents in American English, and in a language that a user's catalogue adds."""

import re
from pathlib import Path

import pytest
import yaml

from minutary.documents.builtin import builtin_template, starter_files
from minutary.documents.checking import check_folder
from minutary.documents.template_set import TemplateSet, load_template_set
from minutary.errors import Problems
from minutary.locales import FOLDER
from minutary.meeting import DirectoryFolder, read_meeting
from tests.documents.builders import LIMITS, generate_folder, lines, parts, word_file

GERMAN = (Path(__file__).parents[2] / "docs/languages/de/record.po").read_text(encoding="utf-8")
PLACE = "templates/default/de/record.po"
TIED = {"Weiß": "dafür", "Groß": "Nein"}


def folder_of(path, files=None, po=GERMAN, language="de", date="9. März 2026", **question):
    meeting = {
        "number": "3",
        "date": date,
        "time": "14:30",
        "language": language,
        "organization": "Müller GmbH",
        "committee": {"name": "Rat", "rules": {"castingVote": True}},
        "members": [{"name": "Jürgen Weiß", "role": "chair"}, {"name": "Karl Groß"}],
        "questions": [{"title": "Plan", "decision": "Genehmigt."} | question],
    } | ({"votesFile": "votes.csv"} if "votes.csv" in (files or {}) else {})
    everything = {"meeting.yaml": yaml.safe_dump(meeting), PLACE: po} | (files or {})
    for name, content in everything.items():
        if content is not None:
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def messages(path, server=None):
    return [each.message for each in check_folder(DirectoryFolder(path), server, LIMITS).problems]


def test_a_catalogue_puts_the_whole_record_into_its_language(tmp_path):
    made = generate_folder(folder_of(tmp_path, votes=TIED, castingVote="ja"))
    for document in (made.protocol, made.extracts["1"]):
        assert {
            "9. März 2026, 14:30 Uhr",
            "Nein: 1 (Karl Groß)",
            "Der Beschluss wurde gefasst. Bei Stimmengleichheit entschied die Stimme des "
            "Vorsitzes (Jürgen Weiß) für den Antrag.",
        } <= set(lines(document))
        assert "beschlussfähig: 2 von 2 Mitgliedern nahmen teil." in " ".join(lines(document))
        assert b'<w:lang w:val="de-DE"' in parts(document)["word/styles.xml"]


def test_american_english_has_its_own_dates_spelling_and_paper(tmp_path):
    votes = {"Weiß": "for", "Groß": "against"}
    folder_of(tmp_path, language="en_us", date="2026-04-09", votes=votes, castingVote="for")
    protocol = generate_folder(tmp_path).protocol
    assert "April 9, 2026, 2:30 p.m." in lines(protocol)
    assert "a casting vote in favor." in " ".join(lines(protocol))
    assert b'w:w="12240" w:h="15840"' in parts(protocol)["word/document.xml"]


def test_own_templates_get_the_proofing_language_and_can_tell_of_a_casting_vote(tmp_path):
    own = {
        "templates/default/protocol.docx": builtin_template("protocol", "en"),
        "templates/default/block.docx": word_file(
            "{{p question.decision }}", "Stichentscheid: {{ question.casting_vote }}"
        ),
    }
    protocol = generate_folder(folder_of(tmp_path, own, votes=TIED, castingVote="ja")).protocol
    assert "Stichentscheid: for" in lines(protocol)
    assert b'"en-GB"' not in parts(protocol)["word/styles.xml"]


def test_a_translation_stays_text(tmp_path):
    text = r"<w:b/> & **a** → b | c $body [[AGENDA]] %s"
    po = GERMAN.replace('"Datum:"', f'"{text}"').replace('"in Präsenz"', f'"{text}"')
    protocol = generate_folder(folder_of(tmp_path, po=po, votes="alle dafür")).protocol
    assert lines(protocol).count(text) == 2


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Ort:"', '" "', 'no translation: 1. Begin with "Place:"'),
        ('msgid "Place:"', 'msgid "Ort"', 'Begin with "Place:"'),
        ('msgstr[1] "{seats} Mitgliedern"', "", "no translation: 2"),
        ('msgid "Place:"', '#, fuzzy\nmsgid "Place:"', "is marked fuzzy"),
        ('"Ort:"', '"Ort:', "is expected"),
        ('"Ort:"', '"Ort:"\n\nmsgid "Place:"\nmsgstr "Platz:"', "must stand once"),
        ('"Ort:"', '"{{ 7 * 7 }}"', "same names in braces"),
        ('"Ort:"', r'"Ort\n"', "line break"),
        ('"Frist: {due}"', '"Frist:"', "same names in braces"),
        ("MEINUNG**", "MEINUNG", "does not close it"),
        ("d. MMMM y", "d. MMMM YYYY", 'The setting "date"'),
        ("HH:mm 'Uhr'", "h:mm", 'The setting "time'),
        ('msgstr "A4"', 'msgstr "A9"', 'The setting "paper size"'),
        ("Language: de", "Language: fr", 'gives the language "fr"'),
        ("(n != 1)", "(n / 0)", "Plural-Forms"),
        ("(n != 1)", "n", "Plural-Forms"),
        ("dagegen, nein", "dagegen, ja", '"ja" can\'t stand for "against"'),
    ],
)
def test_a_faulty_catalogue_is_refused(tmp_path, old, new, said):
    found = messages(folder_of(tmp_path, po=GERMAN.replace(old, new), votes="unanimous"))
    assert found[0].startswith(PLACE)
    assert said in found[0]


def test_a_language_needs_a_catalogue_which_may_be_the_servers(tmp_path):
    meeting = folder_of(tmp_path / "meeting", po=None, votes="unanimous")
    (message,) = messages(meeting)
    assert PLACE in message
    assert messages(meeting, folder_of(tmp_path / "server") / "templates") == []


def test_a_meeting_that_has_a_catalogue_and_names_no_language_is_warned(tmp_path):
    folder_of(tmp_path, language=None, date="2026-04-09", votes="unanimous")
    warnings = read_meeting(DirectoryFolder(tmp_path), LIMITS).warnings
    assert [each.code for each in warnings if PLACE in each.message] == ["LANGUAGE_NOT_GIVEN"]


@pytest.mark.parametrize("language", ["de", "pl", "ja", "pt-BR"])
def test_init_starts_a_catalogue_that_lacks_only_its_translations(language):
    files = starter_files(language)
    with pytest.raises(Problems) as refusal:
        load_template_set("default", language, files, None)
    assert ["no translation" in each.message for each in refusal.value.problems] == [True]


def test_the_built_in_russian_passes_the_checks_of_a_users_catalogue():
    content = (FOLDER / "ru/record.po").read_bytes()
    assert builtin_template("block", "ru", content) == builtin_template("block", "ru")


def test_a_stored_template_set_keeps_its_catalogue_and_its_digest_follows_it():
    templates = load_template_set("default", "de", {PLACE: GERMAN.encode()}, None)
    edited = re.sub("wurde vertagt", "wurde verschoben", GERMAN).encode()
    assert TemplateSet.from_bytes(templates.to_bytes()) == templates
    assert (
        load_template_set("default", "de", {PLACE: edited}, None).extract_digest
        != templates.extract_digest
    )


@pytest.mark.parametrize(
    ("votes", "sheet"),
    [
        ({"dafür": ["Weiß"], "dagegen": "Groß"}, None),
        ({}, "Name;1\nWeiß;Dafür\nGroß;nein"),
        ({}, "Name;1 dafür;1 dagegen\nWeiß;x;\nGroß;;x"),
    ],
)
def test_votes_may_be_typed_in_the_catalogues_words(tmp_path, votes, sheet):
    folder_of(tmp_path, sheet and {"votes.csv": sheet}, votes=votes)
    reading = read_meeting(DirectoryFolder(tmp_path), LIMITS)
    assert reading.problems == []
    assert reading.meeting.questions[0].votes == {"Jürgen Weiß": "for", "Karl Groß": "against"}


def test_yes_under_the_heading_against_is_not_counted_as_for(tmp_path):
    folder_of(tmp_path, {"votes.csv": "Name;1 dafür;1 dagegen\nWeiß;ja;\nGroß;;ja"})
    reading = read_meeting(DirectoryFolder(tmp_path), LIMITS)
    assert reading.meeting is None
    assert reading.problems[0].file == "votes.csv"
