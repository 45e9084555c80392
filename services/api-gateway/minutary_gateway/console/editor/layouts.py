"""The editor's forms: a control for every key of the meeting file and of a type's settings."""

from dataclasses import replace
from typing import get_args

from minutary.locales import BUILT_IN
from minutary.locales.messages import message
from minutary.meeting import Form, Kind
from minutary.meeting.model import MotionKind, StatedOutcome
from minutary_gateway.console.editor.controls import (
    AnyValue,
    Choice,
    Control,
    File,
    MemberName,
    Names,
    Text,
    Tick,
)
from minutary_gateway.console.editor.groups import (
    MEASURES,
    Group,
    Narrative,
    Pairs,
    Proxy,
    Rows,
    TextOrFile,
    Threshold,
)
from minutary_gateway.console.labels import label

STATED_OUTCOMES = get_args(StatedOutcome)
DRAFT = "draft"
"""The name of the input for a question's draft, or for a PRKK question's extract."""

_USUAL = message("editor.usual", "As usual")
_FULL_NAME = message("editor.full_name", "Full name")
_PERSON = (Text("name", caption=_FULL_NAME), Text("position"))
_WIDE_PERSON = [replace(part, wide=True) for part in _PERSON]
_AN_ID = message("editor.hint.id", "Only other systems need it.")
_EXTRA = Pairs(
    "extra",
    parts=(Text("name"), AnyValue("value", wide=True)),
    adding=message("editor.add.value", "Add a value"),
)


def _section(look: str, caption: str, *parts: Control, hint: str = "") -> Group:
    return Group("", hint, caption=caption, look=look, parts=parts)


def _person(key: str, hint: str = "") -> Group:
    return Group(key, hint, look="titled", parts=_WIDE_PERSON)


def _people(key: str) -> Rows:
    return Rows(key, parts=_WIDE_PERSON, adding=message("editor.add.person", "Add a person"))


def _narrative(key: str) -> Narrative:
    return Narrative(key, look="folded", parts=(File("fileId"), Text("text", kind="lines")))


def _threshold(key: str, hint: str, *more: Control) -> Threshold:
    measure = Choice("measure", values=MEASURES, labels="measure", unset=_USUAL)
    amount = Text("amount", message("editor.hint.amount", "Such as 1/2, 2/3 or 8."))
    return Threshold(key, hint, look="titled", parts=(measure, amount, *more))


def _majority(hint: str = "") -> Threshold:
    bases = ("present", "voted", "cast", "seats")
    return _threshold("majority", hint, Choice("of", values=bases, labels="base"))


_RULES = Group(
    "rules",
    look="folded",
    parts=(
        _threshold(
            "quorum",
            message("editor.hint.quorum", "Unless the settings differ, at least 1/2 of the seats."),
        ),
        _majority(
            message(
                "editor.hint.majority", "Unless the settings differ, over 1/2 of those present."
            )
        ),
        Choice(
            "castingVote",
            caption=message("editor.tie", "In a tie"),
            values=("true", "false"),
            labels="tie",
            unset=_USUAL,
        ),
        Choice("recusal", values=("reduces_seats", "keeps_seats"), labels="recusal", unset=_USUAL),
        Text("maxProxies", message("editor.hint.max_proxies", "0 forbids proxies.")),
    ),
)

_COMMITTEE = Group(
    "committee",
    look="card",
    parts=(
        Text("name", caption=message("editor.committee_name", "Committee's name"), wide=True),
        Text("type", message("editor.hint.type", "Selects the templates, and who has access.")),
        _RULES,
        _section(
            "folded",
            message("editor.section.weights", "Seats and weights"),
            Text("seats", message("editor.hint.seats", "Vacant ones included.")),
            Text("totalWeight", message("editor.hint.total", "All the votes that there are.")),
            Text("unit", message("editor.hint.unit", "Such as shares or m².")),
        ),
        _EXTRA,
    ),
)

PARTICULARS = Group(
    "",
    parts=(
        _section(
            "card",
            message("editor.section.meeting", "The meeting"),
            Text("organization", wide=True),
            Text("number", caption=message("editor.protocol_number", "Protocol number")),
            Text("date", kind="date"),
            Text("time", kind="time"),
            Text("endTime", kind="time"),
            Text("place", wide=True),
            Choice("form", values=list(Form), labels="form"),
            Choice(
                "language",
                caption=message("editor.language", "Language of the documents"),
                values=BUILT_IN,
                labels="language",
            ),
            _person("secretary"),
        ),
        _COMMITTEE,
        _section(
            "card",
            message("editor.section.if_needed", "If this meeting needs them"),
            _people("invited"),
            _narrative("opening"),
            _narrative("closing"),
            _section(
                "folded",
                message("editor.section.signers", "Who presides and certifies"),
                _person(
                    "chair", message("editor.hint.chair", "Only if the chair is not a member.")
                ),
                _person(
                    "certifier",
                    message("editor.hint.certifier", "Only if it is not the secretary."),
                ),
            ),
            _section(
                "folded",
                message("editor.section.remote", "Remote attendance and ballots"),
                Text("remoteMethod", wide=True),
                Text(
                    "ballotDeadline",
                    message("editor.hint.deadline", "Such as 2026-04-17 or 2026-04-17 18:00."),
                ),
                Text(
                    "represented",
                    message("editor.hint.represented", "Only if the holders are not listed."),
                ),
            ),
            _people("counters"),
            _EXTRA,
            _section(
                "rare",
                message("editor.section.other", "Other"),
                Text(
                    "otherLanguage",
                    message("editor.hint.language", "Such as de. It needs a catalogue of phrases."),
                ),
                Text("id", _AN_ID),
            ),
        ),
    ),
)

_QUESTION_NUMBER = message("editor.hint.question_number", "A question's number.")
MEMBERS = Rows(
    "members",
    look="plain",
    adding=message("editor.add.member", "Add a member"),
    ordered=True,
    removal=message(
        "editor.members.removal",
        "This member will be removed when you save, with their votes, ballots and dissents.",
    ),
    parts=(
        *_PERSON,
        Choice("role", values=("member", "chair", "deputy_chair"), labels="role"),
        Choice(
            "attended",
            values=("true", "false", "remote", "ballot", "written_opinion"),
            labels="attended",
        ),
        _section(
            "rare",
            message("editor.section.member", "Weight, proxy, arrival and more"),
            Text("weight", message("editor.hint.weight", "The default is 1.")),
            Text("joinedAt", _QUESTION_NUMBER),
            Text("leftAfter", _QUESTION_NUMBER),
            Text("id", message("editor.hint.member_id", "Tells namesakes apart.")),
            Tick("voting", default=True),
            Tick("veto"),
            Proxy(
                "proxy",
                look="titled",
                parts=(MemberName("name", caption=_FULL_NAME), Text("position")),
            ),
            _EXTRA,
        ),
    ),
)

_MOVERS = (Text("movedBy", kind="person"), Text("secondedBy", kind="person"))
_VOTING = (
    Choice(
        "outcome",
        values=STATED_OUTCOMES,
        labels="outcome",
        unset=message("console.votes.by_count", "By the count"),
    ),
    Choice("castingVote", values=("for", "against"), labels="vote", unset="—"),
    Tick("secret"),
    _majority(),
    Group(
        "counts",
        message("editor.hint.counts", "In place of each member's vote."),
        look="folded",
        removal=message("editor.counts.removal", "The totals will be removed when you save."),
        parts=[
            Text(key, caption=label("vote", key.replace("V", "_v")))
            for key in ("for", "against", "abstain", "notVoting", "invalid")
        ],
    ),
)
_DRAFT = File(
    "sourceFileId", replacing=message("console.question.replace_draft", "Replace the draft")
)
_EXTRACT = File(
    "prkkExtractFileId",
    replacing=message("console.question.replace_extract", "Replace the finished extract"),
)


def _decision(draft: File) -> TextOrFile:
    hint = message("editor.hint.decision", "In place of a file. A new file replaces it.")
    parts = (draft, Text("decision", hint, kind="lines"))
    return TextOrFile("", caption=label("field", "source_file_id"), parts=parts)


_MOTIONS = Rows(
    "motions",
    message(
        "editor.hint.motions",
        "Points, amendments and the like, in the order taken. Each gets a row under Votes.",
    ),
    adding=message("editor.add.motion", "Add a motion"),
    ordered=True,
    removal=message(
        "editor.motions.removal", "This motion will be removed when you save, with its votes."
    ),
    parts=(
        Text("title", wide=True),
        Choice("kind", values=list(MotionKind), labels="motion"),
        _decision(_DRAFT),
        _section("folded", message("editor.section.voting", "Voting"), *_MOVERS, *_VOTING),
    ),
)

_ELECTION = Group(
    "election",
    message(
        "editor.hint.election",
        "Give each candidate's totals here, or save the names and enter ballots under Votes.",
    ),
    look="folded",
    removal=message(
        "editor.election.removal", "The election will be removed when you save, with its ballots."
    ),
    parts=(
        Text("seats", caption=message("editor.seats_to_fill", "Seats to fill")),
        Choice("method", values=("plurality", "cumulative"), labels="method"),
        Rows(
            "candidates",
            look="titled",
            adding=message("editor.add.candidate", "Add a candidate"),
            ordered=True,
            removal=message(
                "editor.candidates.removal",
                "This candidate will be removed when you save, from the ballots too.",
            ),
            parts=(
                Text("name", caption=message("editor.candidate", "Candidate or option")),
                Text("votes", caption=label("vote", "for")),
                Text("against", caption=label("vote", "against")),
                Text("withheld"),
            ),
        ),
    ),
)

_AFTER_THE_VOTE = (
    Rows(
        "dissents",
        adding=message("editor.add.dissent", "Add a dissent"),
        parts=(
            MemberName("member"),
            TextOrFile(
                "",
                caption=label("field", "dissents"),
                parts=(File("fileId"), Text("text", kind="lines")),
            ),
        ),
    ),
    Rows(
        "actions",
        adding=message("editor.add.action", "Add an action"),
        ordered=True,
        parts=(
            Text("text", caption=message("editor.action", "What is to be done"), kind="lines"),
            Names("owner", message("editor.hint.owner", "Put ; between several."), wide=True),
            Text("due", message("editor.hint.due", "A date, or words.")),
            Text("id", _AN_ID),
        ),
    ),
    Rows(
        "attachments",
        adding=message("editor.add.attachment", "Add an attachment"),
        ordered=True,
        parts=(
            File("fileId", caption=message("editor.any_file", "File"), accept=""),
            Text("title", wide=True),
        ),
    ),
)


def question_layout(kind: object = None) -> Group:
    """A PRKK question has its finished extract where any other has its draft."""
    main: Control = _decision(replace(_DRAFT, chooser=DRAFT))
    other: Control = _EXTRACT
    if kind == Kind.PRKK:
        main, other = replace(_EXTRACT, chooser=DRAFT), _decision(_DRAFT)
    basics = (Text("title", kind="lines"), Text("speaker", kind="person", wide=True), main)
    details = _section(
        "card",
        message("editor.section.question_needs", "If this question needs them"),
        _narrative("discussion"),
        _section(
            "folded",
            message("editor.section.voting", "Voting"),
            *_MOVERS,
            MemberName("chair", caption=message("editor.own_chair", "Chair for this question")),
            *_VOTING,
        ),
        _MOTIONS,
        _ELECTION,
        *_AFTER_THE_VOTE,
        _people("invited"),
        _section(
            "folded",
            message("editor.section.closed", "Closed session"),
            Tick("restricted"),
            Text("publicTitle", wide=True),
        ),
        _section(
            "folded",
            message("editor.section.numbering", "Number and section"),
            Text("number", message("editor.hint.number", "By default, its place on the agenda.")),
            Text("section", wide=True),
            Text("id", _AN_ID),
        ),
        _section(
            "folded",
            message("editor.section.prkk", "Extract from elsewhere (PRKK)"),
            Choice("kind", values=list(Kind), labels="kind"),
            other,
        ),
        _EXTRA,
    )
    return Group("", parts=(_section("card", "", *basics), details))


SETTINGS = _section(
    "card",
    message("editor.section.settings", "Settings"),
    Choice("trim", values=("off", "auto"), labels="trim", wide=True),
    Choice("formatting", values=("source", "template"), labels="formatting", wide=True),
    Choice("revisions", values=("accept", "refuse"), labels="revisions", wide=True),
    Choice("clauseNumbers", values=("source", "question"), labels="clauses", wide=True),
    Tick("rollCall", wide=True),
    Tick("discussionInExtract", wide=True),
    _RULES,
    _section(
        "folded",
        message("editor.section.patterns", "Where a draft begins and ends"),
        *(Text(key, wide=True) for key in ("draftStart", "draftEnd", "prkkStart", "prkkEnd")),
        hint=message("editor.hint.patterns", "Regular expressions for the start of a paragraph."),
    ),
)
