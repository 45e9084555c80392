"""Records which lines of a file are left out and why, and words the report."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from minutary.documents.cutting.lines import Line
from minutary.errors import Omission
from minutary.errors import OmissionReason as Reason
from minutary.locales.messages import followed_by, message

_REASONS = {
    Reason.HEADING: message("left_out.heading", "Left out as heading"),
    Reason.ATTENDANCE: message("left_out.attendance", "Left out as attendance"),
    Reason.SIGNATURE: message("left_out.signature", "Left out as signatures"),
    Reason.CERTIFICATION: message("left_out.certification", "Left out as certification"),
    Reason.STAMP: message("left_out.stamp", "Left out as a draft stamp"),
    Reason.LABEL: message("left_out.label", "Left out as a repeated label"),
    Reason.APPROVAL_SHEET: message("left_out.approval_sheet", "Left out as an approval sheet"),
    Reason.OUTSIDE_BOOKMARK: message("left_out.outside_bookmark", "Left out by the bookmark"),
    Reason.OUTSIDE_PATTERNS: message(
        "left_out.outside_patterns", "Left out by the patterns in settings.yaml"
    ),
}


@dataclass
class Cut:
    """A file's lines. Each is kept unless it is given a reason to go."""

    lines: Sequence[Line]
    reasons: dict[int, Reason] = field(default_factory=dict)
    """By the line's place in the outline."""
    label: str = ""
    """Text to take off the start of the first line that is kept."""
    warnings: list[tuple[str, str]] = field(default_factory=list)
    """The code and the message of each warning."""

    def drop(self, lines: Iterable[Line], reason: Reason) -> None:
        """A line keeps the first reason that it was given."""
        for line in lines:
            self.reasons.setdefault(line.index, reason)

    def kept(self, among: Iterable[Line] | None = None) -> list[Line]:
        lines = self.lines if among is None else among
        return [line for line in lines if line.index not in self.reasons]

    def kept_items(self) -> Iterator[int]:
        """Places in the outline, with the blank paragraphs between neighbours that both stay."""
        for dropped, group in groupby(self.lines, lambda line: line.index in self.reasons):
            if not dropped:
                run = list(group)
                yield from range(run[0].index, run[-1].index + 1)

    def omissions(self) -> tuple[Omission, ...]:
        """One for each run of lines that go for the same reason, in the file's order."""
        found: list[Omission] = []
        label = self.label.strip()
        for reason, group in groupby(self.lines, lambda line: self.reasons.get(line.index)):
            if reason:
                found.append(_omission(reason, list(group)))
            elif label:
                words = len(label.split())
                found.append(Omission(reason=Reason.LABEL, first_words=label, lines=1, words=words))
                label = ""
        return tuple(found)


def describe_omissions(omissions: Iterable[Omission]) -> str:
    """Returns one sentence for each omission."""
    return followed_by(*map(_sentence, omissions))


def _sentence(omission: Omission) -> str:
    params = {"reason": _REASONS[omission.reason], "start": omission.first_words}
    counts = omission.model_dump(include={"lines", "words"})
    if omission.reason not in (Reason.OUTSIDE_BOOKMARK, Reason.OUTSIDE_PATTERNS):
        return message(
            "left_out.lines",
            "{reason}: «{start}» (lines: {lines}, words: {words}).",
            **params,
            **counts,
        )
    return message(
        "left_out.part",
        "{reason}: «{start}» (lines: {lines}, words: {words}, tables: {tables}, "
        "pictures: {pictures}).",
        **params,
        **counts,
        tables=omission.tables,
        pictures=omission.pictures,
    )


def _omission(reason: Reason, lines: Sequence[Line]) -> Omission:
    return Omission(
        reason=reason,
        first_words=next((line.first_words for line in lines if line.first_words), ""),
        lines=len(lines),
        words=sum(len(f"{line.text} {line.item.boxed}".split()) for line in lines),
        tables=len({line.item.table for line in lines if line.in_table}),
        pictures=sum(line.item.has_objects and not line.item.boxed for line in lines),
    )
