import copy
import random
from pathlib import Path

import pytest

from minutary.limits import Limits
from minutary.meeting import DirectoryFolder, read_meeting
from minutary.meeting.differences import differences
from minutary.meeting.merging import Contents, merge
from minutary.meeting.next_meeting import next_number
from minutary.meeting.plain_data import as_document, assign_refs
from minutary.meeting.readers.unfinished import read_document

BASE = {
    "number": "7",
    "place": "Leeds",
    "committee": {"name": "Board", "rules": {}},
    "members": [{"id": "ada", "name": "Ada"}, {"id": "bo", "name": "Bo"}],
    "questions": [{"ref": title, "title": title, "votes": {"ada": "for"}} for title in "ABC"],
}


def edited(*edits, files=None):
    document = copy.deepcopy(BASE)
    for edit in edits:
        edit(document)
    return Contents(document, {"a.docx": "old"} if files is None else files)


def question(document, ref):
    return next(each for each in document["questions"] if each["ref"] == ref)


def vote(ref, member, choice):
    return lambda document: question(document, ref)["votes"].update({member: choice})


def order(refs):
    def edit(document):
        known = {each["ref"]: each for each in document["questions"]}
        document["questions"] = [known.get(ref, {"ref": ref, "title": ref}) for ref in refs]

    return edit


def merged(theirs, mine, **options):
    contents, conflicts = merge(edited(), theirs, mine, **options)
    return contents.document, [(each.path, each.theirs, each.mine) for each in conflicts]


def titles(document):
    return "".join(each["title"] for each in document["questions"])


def test_a_vote_follows_its_question_when_that_is_moved_and_retitled():
    theirs = edited(order("CBA"), lambda document: question(document, "A").update(title="Z"))
    document, conflicts = merged(theirs, edited(vote("A", "bo", "against")))
    assert (titles(document), conflicts) == ("CBZ", [])
    assert [each["votes"].get("bo") for each in document["questions"]] == [None, None, "against"]


@pytest.mark.parametrize(
    ("theirs", "mine", "result"),
    [("ABCX", "ABCY", "ABCXY"), ("AXBC", "CBA", "CXBA"), ("BC", "AYBC", "YBC"), ("AC", "AC", "AC")],
)
def test_added_removed_and_moved_questions_merge(theirs, mine, result):
    document, conflicts = merged(edited(order(theirs)), edited(order(mine)))
    assert (titles(document), conflicts) == (result, [])


def test_an_arrival_stays_at_its_question_when_another_edit_renumbers_it():
    mine = edited(lambda document: document["members"][0].update(leftAfter="2"))
    theirs = edited(order("XABC"), lambda document: document["members"][1].update(joinedAt="3"))
    document, conflicts = merged(theirs, mine)
    ada, bo = document["members"]
    assert (ada["leftAfter"], bo["joinedAt"], conflicts) == ("3", "3", [])


def test_one_vote_changed_two_ways_is_a_conflict_and_the_rest_still_merges():
    theirs = edited(vote("B", "ada", "against"), vote("A", "bo", "for"))
    mine = edited(vote("B", "ada", "abstain"), vote("C", "bo", "for"))
    for concede, settled in ((False, "abstain"), (True, "against")):
        document, conflicts = merged(theirs, mine, concede=concede)
        assert conflicts == [("questions[1].votes.ada", "against", "abstain")]
        assert [each["votes"] for each in document["questions"]] == [
            {"ada": "for", "bo": "for"},
            {"ada": settled},
            {"ada": "for", "bo": "for"},
        ]


@pytest.mark.parametrize(
    ("theirs", "mine", "path"),
    [
        (edited(order("AC")), edited(vote("B", "bo", "for")), "questions[1]"),
        (edited(vote("B", "bo", "for")), edited(order("AC")), "questions[1]"),
        (edited(order("BAC")), edited(order("ACB")), "questions"),
        (edited(files={"a.docx": "theirs"}), edited(files={"a.docx": "mine"}), "files.a.docx"),
        (edited(files={"a.docx": "theirs"}), edited(files={}), "files.a.docx"),
        (
            edited(lambda document: question(document, "A").update(counts={"for": 3})),
            edited(lambda document: question(document, "A").update(counts={"against": 1})),
            "questions[0].counts",
        ),
    ],
)
def test_what_cannot_both_hold_is_a_conflict(theirs, mine, path):
    assert [found for found, *_ in merged(theirs, mine)[1]] == [path]


@pytest.mark.parametrize("seed", range(30))
def test_no_vote_is_lost_or_misplaced_however_the_other_side_reorders(seed):
    chance = random.Random(seed)
    refs, target = "".join(chance.sample("ABCX", 4)), chance.choice("ABC")
    sides = [edited(order(refs), vote(target, "ada", "abstain")), edited(vote(target, "bo", "for"))]
    chance.shuffle(sides)
    document, conflicts = merged(*sides)
    assert (titles(document), conflicts) == (refs, [])
    voted = {each["ref"] for each in document["questions"] if "bo" in each.get("votes", {})}
    assert (voted, question(document, target)["votes"]["ada"]) == ({target}, "abstain")


def test_a_file_s_questions_are_recognised_but_never_by_number_alone():
    uploaded = {"questions": [{"title": "New"}, {"title": "C"}, {"title": "B"}]}
    first, *rest = assign_refs(uploaded, [], BASE)
    assert (first in "ABC", rest) == (False, ["C", "B"])


def test_differences_say_what_is_removed_replaced_added_and_moved():
    after = edited(order("CAX"), vote("A", "ada", "against"), files={"a.docx": "new"})
    found = {(each.path, each.action, each.destructive) for each in differences(edited(), after)}
    assert found == {
        ("questions[0]", "moved", False),
        ("questions[1].votes.ada", "changed", True),
        ("questions[2]", "added", False),
        ("questions[1]", "removed", True),
        ("files.a.docx", "changed", True),
    }


@pytest.mark.parametrize(
    ("number", "following"),
    [
        ("7/2026", "8/2026"),
        ("2026-09", "2026-10"),
        ("КК-009", "КК-010"),
        ("14/26", "15/26"),
        ("26/26", "27/26"),
        ("26", "27"),
        ("12-К", "13-К"),
        ("б/н", None),
    ],
)
def test_the_next_number_keeps_the_year_and_the_form(number, following):
    assert next_number(number, 2026) == following


EXAMPLES = sorted(Path(__file__).parents[2].glob("examples/*/meeting.yaml"))


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.parent.name)
def test_a_meeting_comes_back_from_its_document_exactly_as_it_was(file):
    folder = DirectoryFolder(file.parent)
    meeting = read_meeting(folder, Limits()).meeting
    again = read_document(as_document(meeting), meeting.file_ids, folder, Limits())
    assert again.reading.meeting.model_dump_json() == meeting.model_dump_json()


CUT, WAIT, NEW = ({"kind": "amendment", "decision": text} for text in ("Cut.", "Wait.", "New."))
AYE = {"votes": {"ada": "for"}}


def with_motions(*motions):
    return edited(lambda document: question(document, "A").update(motions=list(motions)))


@pytest.mark.parametrize(
    "theirs",
    [[CUT | AYE, WAIT], [CUT, WAIT | {"title": "Delay"}], [CUT, WAIT, NEW]],
    ids=["votes on another", "a title", "one more"],
)
def test_votes_on_a_motion_merge_with_other_changes_to_the_motions(theirs):
    sides = with_motions(CUT, WAIT), with_motions(*theirs), with_motions(CUT, WAIT | AYE)
    contents, conflicts = merge(*sides)
    assert conflicts == []
    assert question(contents.document, "A")["motions"] == [theirs[0], theirs[1] | AYE, *theirs[2:]]


@pytest.mark.parametrize("theirs", [[WAIT, CUT], [WAIT, NEW], [CUT, NEW], [NEW, CUT, WAIT], [WAIT]])
def test_votes_never_land_on_a_motion_that_took_anothers_place(theirs):
    sides = with_motions(CUT, WAIT), with_motions(*theirs), with_motions(CUT, WAIT | AYE)
    assert [each.path for each in merge(*sides)[1]] == ["questions[0].motions"]
