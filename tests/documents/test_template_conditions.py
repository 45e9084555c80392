"""A condition that comes out the same for every meeting may print something false, so it warns."""

import pytest

from minutary.documents.compiled_templates import compiled_template
from minutary.documents.template_set import TEMPLATES
from tests.documents.builders import LIMITS, generate, meeting_of, question, templates_of, word_file


def templates_with(condition):
    return templates_of(
        "en", block=word_file(f"{{% if {condition} %}}Yes{{% endif %}}", "{{p question.decision }}")
    )


def warnings_of(condition):
    return [
        each.message
        for each in compiled_template(templates_with(condition), "block", LIMITS).warnings()
    ]


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("question.quorum", "write question.quorum.met"),
        ("question.title and not meeting.quorum", "write meeting.quorum.met"),
        ('question.outcome != "rejectd"', 'question.outcome is never "rejectd"'),
        ('meeting.form in ["mixed", "заочная"]', 'meeting.form is never "заочная"'),
        ("question.number == 1", "never equals 1 without quotation marks"),
        ('meeting.chair == "Ann Orr"', 'never matches "Ann Orr"'),
        ('"Ann Orr" in question.votes.against', 'never matches "Ann Orr"'),
        ('question.votes.against|selectattr("postion")|list', "have no postion"),
    ],
)
def test_a_condition_that_never_changes_is_doubted(condition, message):
    (warning,) = warnings_of(condition)
    assert message in warning


def test_usual_conditions_are_not_doubted():
    usual = [
        "question.quorum.met",
        'question.outcome in ("adopted", "no_quorum")',
        'question.number == "1"',
        "question.votes.against|length == 1",
        "meeting.chair in question.votes.against",
        '"loan" in question.title',
        "question.extra.kind == 3",
        'question.votes.against|selectattr("extra.independent")|list',
    ]
    assert warnings_of(" or ".join(usual)) == []


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_built_in_templates_are_not_doubted(language):
    assert not any(
        compiled_template(templates_of(language), name, LIMITS).warnings() for name in TEMPLATES
    )


def test_the_protocol_warns_once_for_all_its_questions():
    meeting = meeting_of(question(), question(), language="en")
    (warning,) = generate(meeting, templates=templates_with("question.quorum")).warnings
    assert (warning.code, warning.file) == ("TEMPLATE_CONDITION", "templates/default/block.docx")
