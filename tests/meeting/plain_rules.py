"""The manual's counting rules, read plainly from a meeting's JSON. It imports nothing of ours."""

from fractions import Fraction


def weight(member):
    return Fraction(member.get("weight", 1))


def total(members):
    return sum(map(weight, members))


def is_in_room(meeting, member, number, votes):
    if member.get("attended") is False or votes.get(member["id"]) == "absent":
        return False
    if not int(member.get("joinedAt", 0)) <= number <= int(member.get("leftAfter", 99)):
        return False
    holders = [other for other in meeting["members"] if other["id"] == member.get("proxy")]
    return all(is_in_room(meeting, holder, number, votes) for holder in holders)


def room(meeting, number, votes):
    """Those with a vote who are in the room, recused or not."""
    voting = [member for member in meeting["members"] if member.get("voting", True)]
    return [member for member in voting if is_in_room(meeting, member, number, votes)]


def enough(rule, part, whole):
    if "count" in rule:
        return part >= rule["count"]
    if "atLeast" in rule:
        return part >= Fraction(rule["atLeast"]) * whole
    return part > Fraction(rule["moreThan"]) * whole


def sitting(meeting, number, votes):
    """Who may vote, the seats, and whether there is a quorum."""
    rules = meeting["committee"]["rules"]
    there = room(meeting, number, votes)
    recused = [member for member in there if votes.get(member["id"]) == "recused"]
    voters = [member for member in there if member not in recused]
    seats = total(member for member in meeting["members"] if member.get("voting", True))
    seats = Fraction(meeting["committee"].get("totalWeight", seats))
    if rules["recusal"] == "reduces_seats":
        seats -= total(recused)
    turnout = len(voters) if "count" in rules["quorum"] else total(voters)
    return voters, seats, turnout > 0 and enough(rules["quorum"], turnout, seats)


def chair(meeting, number, votes):
    for role in ("chair", "deputy_chair"):
        for member in meeting["members"]:
            able = "proxy" not in member and votes.get(member["id"]) != "recused"
            if member.get("role") == role and able and is_in_room(meeting, member, number, votes):
                return member["id"]
    return None


def vote(meeting, number, votes):
    """The outcome of a roll call, and the weight behind each vote."""
    rules = meeting["committee"]["rules"]
    majority = rules["majority"]
    voters, seats, quorum = sitting(meeting, number, votes)
    sums = {
        choice: total(member for member in voters if votes[member["id"]] == choice)
        for choice in ("for", "against", "abstain", "not_voting")
    }
    if not quorum:
        return "no_quorum", sums
    cast = sums["for"] + sums["against"]
    bases = {"cast": cast, "voted": cast + sums["abstain"], "present": total(voters)}
    base = bases.get(majority.get("of"), seats)
    carried = sums["for"] > 0 and enough(majority, sums["for"], base)
    halves = sums["for"] == sums["against"] == Fraction(base, 2) > 0
    if rules["castingVote"] and majority.get("moreThan") == "1/2" and halves:
        carried = votes.get(chair(meeting, number, votes)) == "for"
    if carried and any(m.get("veto") and votes[m["id"]] == "against" for m in voters):
        return "vetoed", sums
    return "adopted" if carried else "rejected", sums


def question(motions, own):
    """The outcome and `partly`, from each motion's kind and outcome, and the question's own."""
    if ("defer", "adopted") in motions:
        return "deferred", False
    outcomes = [outcome for kind, outcome in motions if kind == "resolution"] + [own]
    if len(set(outcomes)) == 1:
        return own, False
    return ("adopted", True) if "adopted" in outcomes else (own, False)


def election(meeting, number, asked):
    """The elected, the tied, and those whose ballots were invalid."""
    held, majority = asked["election"], asked.get("majority")
    voters, seats, quorum = sitting(meeting, number, asked["votes"])
    got, invalid = dict.fromkeys((each["name"] for each in held["candidates"]), 0), set()
    for member in voters:
        ballot = held["ballots"].get(member["id"], {})
        if held["method"] == "plurality":
            ballot = dict.fromkeys(ballot, weight(member))
        if sum(map(Fraction, ballot.values())) > weight(member) * held["seats"]:
            invalid.add(member["id"])
            continue
        for name, given in ballot.items():
            got[name] += Fraction(given)
    elected, tied = set(), set()
    for name, count in got.items():
        above = sum(other > count for other in got.values())
        level = sum(other == count for other in got.values())
        base = seats if majority and majority["of"] == "seats" else total(voters)
        if not quorum or count == 0 or (majority and not enough(majority, count, base)):
            continue
        if above + level <= held["seats"]:
            elected.add(name)
        elif above < held["seats"]:
            tied.add(name)
    return elected, tied, invalid
