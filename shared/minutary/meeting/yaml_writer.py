"""Writes a meeting as YAML that a person can go on editing."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from minutary.limits import Limits
from minutary.meeting.model import Meeting, Question, Vote
from minutary.meeting.packed_votes import is_large, non_member_votes, with_votes
from minutary.meeting.readers.canonical import VOTES_FILE
from minutary.meeting.readers.folders import MEETING_FILES
from minutary.meeting.readers.sheets import csv_writer
from minutary.meeting.synonyms import EVERYONE

MOST_LISTED = 50_000
"""Voters that a meeting file lists before a vote sheet takes them over."""


def write_meeting(meeting: Meeting) -> str:
    """YAML that reads back as an equal meeting."""
    return as_yaml(_as_plain_data(meeting))


def write_files(meeting: Meeting, limits: Limits) -> dict[str, bytes]:
    """Returns files by name: the meeting, and a vote sheet if it has too many votes to list."""
    minority = sum(len(q.votes) - _commonest(q.votes)[1] for q in meeting.questions)
    unstated = sum(len(q.votes) for q in meeting.questions if not _all_voted(meeting, q))
    if minority + unstated > MOST_LISTED and (sheet := csv_writer.write_sheet(meeting, limits)):
        members = dict.fromkeys(member.id for member in meeting.members)
        rest = with_votes(meeting, [non_member_votes(q.votes, members) for q in meeting.questions])
        typed = _as_plain_data(rest) | {VOTES_FILE: csv_writer.FILE}
        return {MEETING_FILES[0]: as_yaml(typed).encode(), csv_writer.FILE: sheet}
    return {MEETING_FILES[0]: write_meeting(meeting).encode()}


def as_yaml(typed: dict[str, Any]) -> str:
    import yaml

    class Dumper(yaml.SafeDumper):
        def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
            super().increase_indent(flow, indentless=False)

        def represent_text(self, text: str) -> yaml.ScalarNode:
            # The reader takes a no-break space at the start of a line for indentation.
            style = (
                '"' if re.search(r"(?m)^[ -]*\xa0|:\xa0", text) else "|" if "\n" in text else None
            )
            return self.represent_scalar("tag:yaml.org,2002:str", text, style)

        def represent_in_one_line(self, items: tuple[str, ...]) -> yaml.SequenceNode:
            return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=True)

    Dumper.add_representer(str, Dumper.represent_text)
    Dumper.add_representer(tuple, Dumper.represent_in_one_line)
    return yaml.dump(typed, None, Dumper, allow_unicode=True, sort_keys=False, width=10**9)


def _as_plain_data(meeting: Meeting) -> dict[str, Any]:
    large = is_large(meeting)
    dumped = with_votes(meeting, [{}] * len(meeting.questions)) if large else meeting
    brief = dumped.model_dump(mode="json", exclude_defaults=True)
    for question, typed in zip(meeting.questions, brief["questions"], strict=True):
        if large and question.votes:
            typed["votes"] = _shorthand(meeting, question)
    brief["language"] = meeting.language
    # A rule that equals the default still outranks the committee type's, if it was given.
    brief["committee"].pop("rules", None)
    if rules := meeting.committee.rules.model_dump(mode="json", exclude_none=True):
        brief["committee"]["rules"] = rules
    brief["members"] = [
        ({"id": member.id} if member.id != member.name else {})
        | {key: value for key, value in typed.items() if key != "id"}
        for member, typed in zip(meeting.members, brief["members"], strict=True)
    ]
    for key, time in (("time", meeting.time), ("endTime", meeting.end_time)):
        if time and not time.second:
            brief[key] = f"{time:%H:%M}"
    order = [field.alias for field in Meeting.model_fields.values()]
    return {key: brief[key] for key in order if key in brief}


def _shorthand(meeting: Meeting, question: Question) -> dict[str, Any]:
    """`all` for the commonest vote where that is exact, and a list of voters under each other."""
    votes = question.votes
    attending = {member.id for member in meeting.in_room(question) if member.voting}
    # A member's id wins over the word.
    word = next((each for each in EVERYONE if each not in votes and not meeting.member(each)), None)
    rest = _commonest(votes)[0] if word and _all_voted(meeting, question) else None
    voters: dict[Vote, list[str]] = {vote: [] for vote in Vote}
    for voter, vote in votes.items():
        if vote is not rest or voter not in attending:
            voters[vote].append(voter)
    lists = {vote.value: tuple(ids) for vote, ids in voters.items() if ids}
    return {word: rest.value, **lists} if word and rest else lists


def _commonest(votes: Mapping[str, Vote]) -> tuple[Vote | None, int]:
    return next(iter(Counter(votes.values()).most_common(1)), (None, 0))


def _all_voted(meeting: Meeting, question: Question) -> bool:
    return all(m.id in question.votes for m in meeting.in_room(question) if m.voting)
