import unicodedata

import pytest
import yaml

from minutary.errors import Problems
from minutary.limits import Limits
from minutary.meeting import check_meeting, meeting_from_reply
from tests.meeting.samples import CLEAN, EVERY_FILE, EVERY_KEY, LIMITS, meeting_of


@pytest.fixture
def reply():
    return yaml.load(CLEAN, yaml.BaseLoader)


def test_a_meetings_own_json_reads_back_as_a_reply():
    meeting = meeting_of(EVERY_KEY, EVERY_FILE)
    assert meeting_from_reply(meeting.model_dump(mode="json"), LIMITS) == meeting


def test_unknown_keys_are_ignored_at_every_level(reply):
    for part in (reply, reply["committee"], reply["members"][0], reply["questions"][0]):
        part["etag"] = {"v": 1}
    assert meeting_from_reply(reply | {"votesFile": "../x"}, LIMITS) == meeting_of(CLEAN)


def test_numbers_may_identify_members_and_questions(reply):
    reply["members"] = [{"id": 17, "name": "Орлова"}, {"id": 18, "name": "Белов"}]
    reply["questions"][0] |= {"number": 4, "votes": {"17": "FOR", "against": [18]}}
    question = meeting_from_reply(reply, LIMITS).questions[0]
    assert (question.number, question.votes) == ("4", {"17": "for", "18": "against"})


@pytest.mark.parametrize("key", ["/ecm//17", "a\\b", unicodedata.normalize("NFD", "йод.docx")])
def test_a_file_id_stays_exactly_as_it_came(reply, key):
    reply["questions"][0]["sourceFileId"] = key
    assert meeting_from_reply(reply, LIMITS).file_ids == (key,)


def test_each_wrong_field_is_named(reply):
    del reply["date"]
    reply["members"][1]["attended"] = "sometimes"
    reply["questions"][0] |= {"votes": {"orlova": "maybe"}, "sourceFileId": "a\r\nb"}
    with pytest.raises(Problems) as raised:
        meeting_from_reply(reply, LIMITS)
    assert {problem.code for problem in raised.value.problems} == {"CONTRACT_MISMATCH"}
    assert {problem.message.partition(":")[0] for problem in raised.value.problems} == {
        "date",
        "members, entry 2, attended",
        "Question 1, votes.orlova",
        "Question 1, sourceFileId",
    }


def test_a_service_must_name_a_member_in_full(reply):
    reply["questions"][0]["votes"] = {"Орлова": "for", "Белов Игорь Павлович": "for"}
    (problem,), _ = check_meeting(meeting_from_reply(reply, LIMITS), LIMITS)
    assert '"Орлова" is not among the members' in problem.message


def test_a_reply_over_a_limit_is_refused_by_name(reply):
    with pytest.raises(Problems, match="MINUTARY_MAX_MEMBERS") as raised:
        meeting_from_reply(reply, Limits(max_members=3))
    assert raised.value.code == "LIMIT_EXCEEDED"
