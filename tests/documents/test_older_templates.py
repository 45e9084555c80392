"""A template or a catalogue that knows nothing of a key prints it truthfully, or is refused."""

import re
from pathlib import Path

import pytest

from minutary.documents.template_set import TEMPLATES, TemplateSet, load_template_set
from minutary.errors import ErrorCode, Refusal
from minutary.locales import FOLDER
from minutary.meeting.readers.language_catalogue import LAST_BASIC_ENTRY, load_catalogue
from tests.documents.builders import (
    generate,
    lines,
    meeting_of,
    parts,
    question,
    templates_of,
    votes,
    word_file,
)
from tests.documents.test_languages import GERMAN, PLACE
from tests.documents.test_motions import election
from tests.documents.test_weights import weighted

RELEASE = Path(__file__).parents[1] / "compatibility/releases/1.0.0/embedded.zip"
SECRET = question("", secret=True, counts={"for": 3})
DEFER = {"kind": "defer", "votes": votes("aaaa")}
SOON = {"text": "Sign it", "due": "within a month"}
BY_NAMES = ("{{p question.decision }}", "For: {{ question.votes.in_favour|length }}")


@pytest.fixture(scope="module")
def released():
    """The English templates of release 1.0.0, by name."""
    files = parts(RELEASE.read_bytes())
    stored = next(files[n] for n in files if n.startswith("board/") and "-templates.zip" in n)
    return {name: getattr(TemplateSet.from_bytes(stored), name) for name in TEMPLATES}


def protocol(templates, *questions, **keys):
    meeting = meeting_of(*questions, language="en", **keys)
    return generate(meeting, templates=templates_of("en", **templates))


def test_a_simple_meeting_reads_as_on_the_released_templates(released):
    action = {"text": "Sign it", "owner": "b", "due": "2026-05-01"}
    asked = question("ffar", speaker="b", actions=[action]), question("fa0-"), question("ffff")
    then, now = protocol(released, *asked), protocol({}, *asked)
    assert lines(then.protocol) == lines(now.protocol)
    assert lines(then.extracts["1"]) == lines(now.extracts["1"])


def test_the_released_templates_print_weights_proxies_and_totals_as_ours_do(released):
    keys = weighted()
    keys["members"]["c"]["proxy"] = "b"
    asked = question("faa0"), question("", secret=True, counts={"for": 1500})
    printed = lines(protocol(released, *asked, **keys).protocol)
    assert "Owen Kim (by proxy: Ian Bell) — 150 m²" in printed
    assert printed == lines(protocol({}, *asked, **keys).protocol)


@pytest.mark.parametrize(
    ("asked", "keys", "file", "variable"),
    [
        (question(motions=[DEFER]), {}, "block", "motions"),
        (election(ballots={"a": ["Ray"]}), {}, "block", "election"),
        (election() | {"outcome": "deferred"}, {}, "block", "nominees"),
        (question(movedBy="b"), {}, "block", "moved_by"),
        (question(secondedBy="b"), {}, "block", "seconded_by"),
        (question(section="Loans"), {}, "protocol", "section"),
        (question(), {"endTime": "12:00"}, "protocol", "end_time"),
        (question(), {"members": {"d": {"attended": "written_opinion"}}}, "extract", "by_written"),
    ],
)
def test_they_are_refused_for_what_they_would_leave_out(released, asked, keys, file, variable):
    with pytest.raises(Refusal, match=rf"{file}\.docx: .* Print \w+\.{variable}") as refused:
        protocol(released, asked, **keys)
    assert refused.value.code is ErrorCode.TEMPLATE_ERROR


@pytest.mark.parametrize(
    ("asked", "keys"),
    [
        (question(), weighted()),
        (question("", counts={"for": 4}), {}),
        (question(votes=votes("fff") | {"d": "not_voting"}), {}),
    ],
)
def test_a_block_that_counts_names_is_refused_where_they_are_not_the_count(asked, keys):
    assert "For: 4" in lines(protocol({"block": word_file(*BY_NAMES)}).protocol)
    with pytest.raises(Refusal, match=r"Print question\.votes\.tallies"):
        protocol({"block": word_file(*BY_NAMES)}, asked, **keys)


@pytest.mark.parametrize(
    ("file", "tags", "asked", "keys", "said"),
    [
        ("block", "{{ question.extra.motions|default }}", question(motions=[DEFER]), {}, "motions"),
        ("block", "{{ question.actions[0].due.day }}", question(actions=[SOON]), {}, "in words"),
        ("extract", "{{ meeting.present|length }}", question(), weighted(), "votes represented"),
    ],
)
def test_a_variable_that_only_seems_to_print_it_is_not_enough(file, tags, asked, keys, said):
    content = "{{p block }}" if file == "extract" else "{{p question.decision }}"
    with pytest.raises(Refusal, match=f"it would leave out .*{said}"):
        protocol({file: word_file(tags, content)}, asked, **keys)


def test_bare_names_may_not_say_that_a_represented_member_was_there():
    def extract(field):
        listed = f"{{% for each in meeting.present %}}{{{{ each.{field} }}}};{{% endfor %}}"
        own = {"extract": word_file(listed, "{{p block }}")}
        return lines(protocol(own, members={"c": {"proxy": "b"}}).extracts["1"])[0]

    assert "Owen Kim (by proxy: Ian Bell);" in extract("listed")
    with pytest.raises(Refusal, match="it would leave out proxies"):
        extract("name")


def test_names_that_the_block_leaves_to_the_annex_are_not_lost_unannounced(released):
    def with_holders(size, weight):
        holders = [{"id": str(n), "name": f"Holder-{n}", "weight": weight} for n in range(size)]
        asked = question(votes={each["id"]: "against" for each in holders})
        meeting = meeting_of(asked, language="en")
        meeting = meeting.model_validate(meeting.model_dump() | {"members": holders})
        return generate(meeting, templates=templates_of("en", protocol=released["protocol"]))

    assert [each.code for each in with_holders(101, None).warnings] == ["NOT_PRINTED"]
    with pytest.raises(Refusal, match="Print roll_calls"):
        with_holders(21, 2)


def in_german(catalogue, *questions):
    meeting = meeting_of(*questions, language="en").model_copy(update={"language": "de"})
    templates = load_template_set("default", "de", {PLACE: catalogue.encode()}, None)
    return lines(generate(meeting, templates=templates).protocol)


@pytest.mark.parametrize(
    ("asked", "phrase"),
    [(SECRET, "Present, not voting"), (question(movedBy="b"), "Moved by: {mover}")],
)
def test_a_catalogue_without_the_newer_phrases_is_refused_only_where_one_would_print(asked, phrase):
    basic = re.match(rf'.*?msgid "{LAST_BASIC_ENTRY}"\n.*?\n', GERMAN, re.DOTALL)[0]
    assert in_german(basic, question("ffar")) == in_german(GERMAN, question("ffar"))
    with pytest.raises(Refusal, match=re.escape(f'add a translation of "{phrase}" to record.po')):
        in_german(basic, asked)


@pytest.mark.parametrize(
    ("language", "content"),
    [("de", GERMAN.encode()), ("ru", (FOLDER / "ru/record.po").read_bytes())],
    ids=["de", "ru"],
)
def test_our_own_catalogues_lack_no_phrase(language, content):
    missing = load_catalogue("en").entries.keys() - load_catalogue(language, content).entries.keys()
    assert [key for key in missing if not key.startswith("typed vote|")] == []
