"""Finds contradictions in who the members are: their seats, weights, stays and proxies."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from minutary.locales.messages import message
from minutary.meeting.attendance import all_votes, weight_of
from minutary.meeting.field_errors import FieldError, FieldPath, quoted, repeats
from minutary.meeting.model import ELSEWHERE, Form, Meeting, Member, Person, stay_of
from minutary.meeting.roster import Roster
from minutary.meeting.synonyms import fold
from minutary.meeting.voter_checks import not_there_to_preside
from minutary.meeting.weights import as_figure, written


def member_errors(meeting: Meeting) -> Iterator[FieldError]:
    """The errors that hold under any voting rules."""
    yield from _check_listed(meeting) if meeting.lists_voters else _check_unlisted(meeting)
    for index, first in repeats(member.id for member in meeting.members):
        text = message(
            "member.id_repeated",
            "entry {entry} is also {id}. Give each member an id of their own.",
            entry=first + 1,
            id=quoted(meeting.members[index].id),
        )
        yield FieldError(("members", index, "id"), text)
    yield from _check_chairs(meeting)
    places, proxies = meeting.places, meeting.proxies
    for index, member in enumerate(meeting.members):
        at = ("members", index)
        yield from _check_stay(meeting, member, places, at)
        if member.proxy and (error := _proxy_error(member, proxies[member.id], places)):
            yield FieldError((*at, "proxy"), error)


def member_rule_errors(meeting: Meeting) -> Iterator[FieldError]:
    """The errors that depend on the committee type's rules."""
    rules = meeting.committee.rules
    if rules.quorum.count and meeting.weighted and not meeting.lists_voters:
        text = message(
            "quorum.heads_unknown",
            'a "count" is of heads, and with no members listed only their weight is known. Give '
            "the quorum as a share, or list the members.",
        )
        yield FieldError(("committee", "rules", "quorum"), text)
    if rules.max_proxies is not None:
        yield from _check_proxy_limit(meeting, rules.max_proxies)


def _check_listed(meeting: Meeting) -> Iterator[FieldError]:
    voters = [member for member in meeting.members if member.voting]
    if meeting.seats < len(voters):
        text = message(
            "committee.too_few_seats",
            "there are {members} members but only {seats} seats.",
            members=len(voters),
            seats=meeting.seats,
        )
        yield FieldError(("committee", "seats"), text)
    elif (held := weight_of(voters)) > all_votes(meeting):
        text = message(
            "committee.total_weight_exceeded",
            "it is {total}, but the members' weights add up to {held}.",
            total=written(all_votes(meeting)),
            held=written(held),
        )
        yield FieldError(("committee", "totalWeight"), text)
    attending = weight_of(member for member in voters if member.attended)
    if meeting.represented and as_figure(meeting.represented) != attending:
        text = message(
            "represented.beside_members",
            "the members who attended hold {attending}. Remove this key; or, if the holders are "
            'not listed, give those who are "voting: false".',
            attending=written(attending),
        )
        yield FieldError(("represented",), text)


def _check_unlisted(meeting: Meeting) -> Iterator[FieldError]:
    if not meeting.represented:
        text = message("committee.no_members", "the committee has no members. List them.")
        if meeting.members or meeting.weighted:
            text = message(
                "committee.no_voters",
                "no member has a vote. List the voters, or give the weight that took part in "
                '"represented".',
            )
        yield FieldError(("members",), text)
        return
    represented, total = as_figure(meeting.represented), all_votes(meeting)
    if not total or (represented % 1 and not meeting.weighted):
        text = message(
            "committee.total_weight_missing",
            'with no voters listed, give all the votes that there are here, beside "represented".',
        )
        yield FieldError(("committee", "totalWeight"), text)
    elif represented > total:
        text = message(
            "represented.over_total",
            "it is more than all the votes that there are: {total}.",
            total=written(total),
        )
        yield FieldError(("represented",), text)


def _check_chairs(meeting: Meeting) -> Iterator[FieldError]:
    chairs = [index for index, member in enumerate(meeting.members) if member.role == "chair"]
    for index in chairs[1:]:
        text = message(
            "member.second_chair",
            '{name} is the chair already. A question may name its own "chair".',
            name=meeting.members[chairs[0]].name,
        )
        yield FieldError(("members", index, "role"), text)
    if not (named := meeting.outside_chair):
        return
    if meeting.chair and meeting.chair.can_preside and meeting.chair is not meeting.presiding:
        text = message(
            "chair.two_chairs",
            '{name} has "role: chair" and attended. Keep one chair.',
            name=meeting.chair.name,
        )
        yield FieldError(("chair",), text)
    elif not isinstance(meeting.presiding, Member) and any(
        named.name in (member.id, member.name) for member in meeting.members
    ):
        yield FieldError(("chair",), not_there_to_preside(named.name))


def _check_stay(
    meeting: Meeting, member: Member, places: Mapping[str, int], at: FieldPath
) -> Iterator[FieldError]:
    marks = {"joinedAt": member.joined_at, "leftAfter": member.left_after}
    for key, number in marks.items():
        if not number or number == ELSEWHERE:
            continue
        if number not in places:
            text = message(
                "member.no_such_question",
                "the agenda has no question {number}. Give a question's number.",
                number=quoted(number),
            )
        elif member.attended not in (True, "remote") or meeting.form is Form.ABSENTEE:
            text = message(
                "member.stay_without_attending",
                "{name} was never in the room, and so did not join or leave. Remove this key, or "
                'correct "attended" or the meeting\'s "form".',
                name=member.name,
            )
        elif key == "leftAfter" and places[number] < places.get(member.joined_at or number, 0):
            text = message(
                "member.left_before_joining",
                "question {left} comes before question {joined}, at which {name} joined. For one "
                'who stepped out and came back, put "absent" in those questions\' votes.',
                left=number,
                joined=member.joined_at,
                name=member.name,
            )
        else:
            continue
        yield FieldError((*at, key), text)


def _proxy_error(member: Member, holder: Person, places: Mapping[str, int]) -> str | None:
    if member.attended in (False, "written_opinion"):
        return message(
            "proxy.beside_attended",
            '{name} takes part through the proxy, yet "attended" says otherwise. Remove '
            '"attended" if the proxy came, or "proxy" if not.',
            name=member.name,
        )
    if not isinstance(holder, Member):
        return None
    if holder.id == member.id:
        return message("proxy.own", "a member can't be their own proxy. Name someone else.")
    if holder.proxy:
        return message(
            "proxy.chain",
            "{holder} is represented by a proxy too, and can't pass this one on. Name whoever "
            "came to the meeting.",
            holder=holder.name,
        )
    if not holder.can_preside:
        return message(
            "proxy.holder_absent",
            "{holder} did not attend, and so represented nobody. Correct one of the two.",
            holder=holder.name,
        )
    own, theirs = stay_of(member, places), stay_of(holder, places)
    if own and theirs and max(own.start, theirs.start) >= min(own.stop, theirs.stop):
        return message(
            "proxy.never_in_room",
            "{holder} was out of the room for all this member's questions. Correct "
            '"joinedAt" or "leftAfter".',
            holder=holder.name,
        )
    return None


def _check_proxy_limit(meeting: Meeting, limit: int) -> Iterator[FieldError]:
    proxies = meeting.proxies
    outsiders = {each.name for each in proxies.values() if not isinstance(each, Member)}
    # One holder may be written in full on one line, and with initials on another.
    in_full = Roster([Member(name=name) for name in sorted(outsiders) if "." not in name])
    held: dict[Member | str, list[int]] = defaultdict(list)
    for index, member in enumerate(meeting.members):
        if isinstance(holder := proxies.get(member.id), Member):
            held[holder].append(index)
        elif holder:
            found = in_full.matches(holder.name)
            held[fold(found[0].name if len(found) == 1 else holder.name)].append(index)
    for indexes in filter(lambda found: len(found) > limit, held.values()):
        text = message("proxy.forbidden", 'the rule "maxProxies: 0" allows no proxies.')
        if limit:
            text = message(
                "proxy.too_many",
                '{holder} holds {held} proxies, and the rule "maxProxies" allows {limit}.',
                holder=proxies[meeting.members[indexes[0]].id].name,
                held=len(indexes),
                limit=limit,
            )
        yield FieldError(("members", indexes[limit], "proxy"), text)
