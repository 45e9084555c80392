import json
import pickle
from random import Random

import pytest
from pydantic import ValidationError

from minutary.documents.brief import as_printed
from minutary.meeting import Meeting, Vote, count_votes, write_meeting
from minutary.meeting.packed_votes import PackedVotes, packed, with_votes
from minutary.meeting.yaml_writer import write_files
from minutary.store.revision import Revision
from tests.meeting.samples import EVERY_FILE, EVERY_KEY, LIMITS, meeting_of, read


def large(members=200, questions=100, ids=(), votes=(*Vote, None)):
    """A meeting with every key of release 1.0.0, and random votes. Its last member was absent."""
    random, base = Random(1), meeting_of(EVERY_KEY, EVERY_FILE).model_dump(mode="json")
    ids = [*ids, *(f"holder-{seat}" for seat in range(members))]

    def question(number):
        given = {each: vote for each in ids[:-1] if (vote := random.choice(votes))}
        return {"title": f"Crane {number}", "decision": "Buy.", "votes": given}

    roster = [{"id": each, "name": f"Ruth {each}", "attended": each != ids[-1]} for each in ids]
    agenda = [question(number) for number in range(questions)]
    agenda[0]["votes"] |= {ids[-1]: "absent", "stranger": "for"}
    return Meeting.model_validate(
        base | {"members": roster, "questions": agenda, "remoteMethod": None}
    )


def stored(meeting):
    return Revision(meeting=meeting, files={}, templates={}).model_dump_json()


def opened(text):
    return Revision.model_validate_json(text).meeting


def test_a_large_meeting_is_stored_at_about_a_byte_a_vote_and_opens_equal():
    meeting = large()
    assert len(stored(meeting)) < len(meeting.model_dump_json()) / 4
    again = opened(stored(meeting))
    assert all(isinstance(question.votes, PackedVotes) for question in again.questions)
    assert again == meeting == pickle.loads(pickle.dumps(again))
    assert again.model_dump_json() == meeting.model_dump_json()


def test_the_stored_letters_keep_their_meaning():
    data = json.loads(stored(large()))
    data["meeting"]["questions"][0]["votes"] = ["fnarx".ljust(200, "-"), {}]
    votes = opened(json.dumps(data)).questions[0].votes
    expected = ["for", "against", "abstain", "recused", "absent"]
    assert dict(votes) == {f"holder-{seat}": vote for seat, vote in enumerate(expected)}


@pytest.mark.parametrize("letters", ["f" * 199, "?" * 200])
def test_damaged_letters_are_refused(letters):
    data = json.loads(stored(large()))
    data["meeting"]["questions"][5]["votes"][0] = letters
    with pytest.raises(ValidationError, match="one known letter for each member"):
        opened(json.dumps(data))


def test_a_large_meeting_as_the_first_release_stored_it_opens_packed():
    meeting = large()
    again = opened(f'{{"meeting": {meeting.model_dump_json()}, "files": {{}}, "templates": {{}}}}')
    assert again == meeting
    assert isinstance(again.questions[0].votes, PackedVotes)


def test_a_reader_that_knows_no_packing_reads_a_small_meeting_and_refuses_a_large_one():
    small = large(members=3, questions=2)
    assert json.loads(stored(small))["meeting"] == json.loads(small.model_dump_json())
    with pytest.raises(ValidationError):
        Meeting.model_validate(json.loads(stored(large()))["meeting"])


def test_packing_changes_no_count_and_nothing_that_is_fingerprinted():
    meeting = large()
    meeting = with_votes(meeting, [{}, *(question.votes for question in meeting.questions[1:])])
    for plain, compact in zip(meeting.questions, packed(meeting).questions, strict=True):
        assert count_votes(meeting, plain) == count_votes(meeting, compact)
        hashed = {as_printed(q).model_dump_json(exclude_defaults=True) for q in (plain, compact)}
        assert len(hashed) == 1


def test_votes_stay_with_their_members_when_the_members_change_places():
    meeting = packed(large())
    reordered = meeting.model_copy(update={"members": meeting.members[::-1]})
    assert opened(stored(reordered)).questions == large().questions


MOSTLY_FOR = (*[Vote.FOR] * 50, *Vote)


@pytest.mark.parametrize("votes", [MOSTLY_FOR, (*MOSTLY_FOR, None)], ids=["all", "some silent"])
@pytest.mark.parametrize("ids", [(), ("all", "for", "no", "007", "a, b", "null", "=1+1")])
def test_a_large_meeting_is_written_in_short_and_reads_back_equal(ids, votes):
    meeting = large(400, 40, ids, votes)
    text = write_meeting(packed(meeting))
    assert read(text, EVERY_FILE).meeting == meeting
    assert None in votes or len(text) < len(meeting.model_dump_json()) / 5


@pytest.mark.parametrize(
    ("ids", "names"),
    [
        ((), {"meeting.yaml", "votes.csv"}),
        (("=1+1",), {"meeting.yaml"}),
        (("Question",), None),
        (("total", "yes", "1", "Ames; Ruth"), None),
    ],
)
def test_votes_too_many_to_list_go_to_a_sheet_if_it_can_hold_them(ids, names, monkeypatch):
    monkeypatch.setattr("minutary.meeting.yaml_writer.MOST_LISTED", 100)
    meeting = large(30, 20, ids)
    files = write_files(meeting, LIMITS)
    assert names in (None, files.keys())
    assert read(files.pop("meeting.yaml"), EVERY_FILE | files).meeting == meeting
