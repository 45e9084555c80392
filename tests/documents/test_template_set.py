"""Where a committee type's templates and settings come from."""

import pickle

import pytest

from minutary.documents.brief import brief_for
from minutary.documents.builtin import builtin_template
from minutary.documents.template_set import TemplateSet, load_template_set
from minutary.errors import Problems
from tests.documents.builders import meeting_of, question, templates_of
from tests.support.imports import loaded_by

PLACES = [
    ("own", "credit/ru"),
    ("own", "credit"),
    ("server", "credit/ru"),
    ("server", "Credit"),
    ("own", "default"),
    ("server", "default"),
]


@pytest.mark.parametrize("first", range(len(PLACES)))
def test_the_nearest_template_wins_and_the_others_are_built_in(first, tmp_path):
    own = {"templates/credit/en/block.docx": b"another language"}
    for where, folder in PLACES[first : first + 1] + PLACES[first + 2 :]:
        content = f"{where} {folder}".encode()
        if where == "own":
            own[f"templates/{folder}/block.docx"] = content
        else:
            (tmp_path / folder).mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / "block.docx").write_bytes(content)

    templates = load_template_set("credit", "ru", own, tmp_path)

    assert templates.block.decode() == " ".join(PLACES[first])
    assert templates.extract == builtin_template("extract", "ru")


def test_a_template_set_survives_storage_and_the_way_to_a_worker():
    templates = templates_of(settings="rules: {quorum: {count: 3}}\nrollCall: true", block=b"own")
    for copy in (
        TemplateSet.from_bytes(templates.to_bytes()),
        pickle.loads(pickle.dumps(templates)),
    ):
        assert (copy, copy.protocol_digest) == (templates, templates.protocol_digest)


def test_only_what_shapes_an_extract_changes_its_digest():
    plain, new_protocol = templates_of(), templates_of(protocol=b"own")
    others = [
        templates_of(block=b"own"),
        templates_of(extract=b"own"),
        templates_of(settings="rollCall: true"),
    ]
    assert new_protocol.extract_digest == plain.extract_digest
    assert len({templates.extract_digest for templates in (plain, *others)}) == 4
    assert len({templates.protocol_digest for templates in (plain, new_protocol, *others)}) == 5


def test_mistakes_in_the_settings_name_their_lines():
    with pytest.raises(Problems) as refused:
        templates_of(settings="rolCall: true\ndraftEnd: '('")
    first, second = sorted(refused.value.problems, key=lambda problem: problem.line)
    assert (first.line, "rollCall" in first.message) == (1, True)
    assert (second.line, "regular expression" in second.message) == (2, True)


def test_a_brief_does_not_change_with_the_other_questions():
    briefs = {
        brief_for(meeting, meeting.questions[0], None).model_dump_json()
        for meeting in (
            meeting_of(question()),
            meeting_of(question(), question("aa"), opening="Hi"),
        )
    }
    assert len(briefs) == 1


def test_the_orchestrator_can_fingerprint_templates_without_loading_the_engine():
    program = (
        "import minutary.documents.brief, minutary.documents.template_set as k;"
        "k.load_template_set('default', 'ru', {}, None).protocol_digest"
    )
    assert not {"lxml", "jinja2"} & loaded_by(program)
