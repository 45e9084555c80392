import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutary.meeting import Rules, meeting_from_reply, write_meeting
from tests.meeting.samples import CLEAN, EVERY_FILE, EVERY_KEY, LIMITS, meeting_of


@pytest.mark.parametrize("text", [CLEAN, EVERY_KEY], ids=["clean", "every key"])
def test_a_written_meeting_reads_back_equal(text):
    meeting = meeting_of(text, EVERY_FILE)
    assert meeting_of(write_meeting(meeting), EVERY_FILE) == meeting


def test_a_rule_that_equals_the_default_is_written_only_if_it_was_given():
    given_rule = CLEAN.replace("комитет}", "комитет, rules: {castingVote: false}}")
    for text, expected in ((CLEAN, True), (given_rule, False)):
        again = meeting_of(write_meeting(meeting_of(text)))
        rules = again.with_default_rules(Rules(casting_vote=True)).committee.rules
        assert rules.casting_vote is expected


traps = st.sampled_from(["no", "null", "~", "007", "3.10", "10:00", "true", "<<", "1e+20", "a #1"])
signs = st.text("aЯ1 \n\t\xa0\x7f\x9f\ufeff:-#'\"\\{[&*!|>%😀", max_size=8).map("x{}x".format)
texts = traps | signs
free_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(texts, texts, free_values)
def test_any_text_survives_being_written(text, member_id, free):
    data = {
        "number": text,
        "date": "2026-04-18",
        "organization": text,
        "committee": {"name": text},
        "members": [{"id": member_id, "name": text}],
        "questions": [{"number": text, "title": text, "decision": text, "votes": "unanimous"}],
        "extra": {text: free},
    }
    meeting = meeting_from_reply(data, LIMITS)
    assert meeting_of(write_meeting(meeting)) == meeting
