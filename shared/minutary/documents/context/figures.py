"""Writes numbers of votes: heads as they are, and weights with their unit and their share."""

from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import count

from babel.numbers import format_decimal, format_percent

from minutary.documents.variables import Number
from minutary.meeting import Meeting, Member
from minutary.meeting.readers.language_catalogue import Catalogue
from minutary.meeting.rules import Threshold
from minutary.meeting.weights import Figure, as_decimal

# Babel rounds to the precision of the current context, which a weight may exceed.
_PRECISION = 100
UNITS = {  # the units that agree with their number: alone, and after "of"
    "share": ("unit|share", "unit after of|share"),
    "vote": ("unit|vote", "unit after of|vote"),
}


class FigureWriter:
    """Writes one meeting's figures as its language does."""

    def __init__(self, meeting: Meeting, catalogue: Catalogue) -> None:
        self.weighted = meeting.weighted
        self.unit = (meeting.committee.unit or "") if self.weighted else ""
        self._catalogue = catalogue
        self._inflected = _inflected_unit(self.unit, catalogue)

    def number(self, figure: Figure) -> Number:
        value = as_decimal(figure)
        return Number(value, _written(value, self._catalogue) if self.weighted else f"{value:f}")

    def weight(self, member: Member) -> str:
        """A member's weight with its unit, or with a word in place of one."""
        text = _written(member.weight or Decimal(1), self._catalogue)
        if self.unit:
            return f"{text} {self._unit_of(member.voting_weight)}"
        return self._catalogue.say("votes: {amount}", amount=text)

    def amount(self, figure: Figure, after_of: bool = False) -> int | Number:
        """A number of heads, or a weight that prints with its unit.

        `after_of` is for "of 5 shares" and "at least 5 shares", where a unit may change its case.
        """
        if not self.weighted:
            return int(figure)
        number = self.number(figure)
        return Number(number, f"{number} {self._unit_of(figure, after_of)}".strip())

    def share(self, part: Figure, whole: Figure, rule: Threshold | None) -> str:
        """A percentage, which can be read against the rule. Empty for heads."""
        if not (self.weighted and whole):
            return ""
        rounded = as_decimal(rounded_share(Fraction(part) / whole, rule))
        with localcontext(prec=_PRECISION):
            return format_percent(
                rounded, locale=self._catalogue.locale, decimal_quantization=False
            )

    def _unit_of(self, figure: Figure, after_of: bool = False) -> str:
        if not self._inflected:
            return self.unit
        # A fraction takes the form of 2: "1,5 акции", "1.5 shares".
        like = int(figure) if figure % 1 == 0 else 2
        return self._catalogue.say(UNITS[self._inflected][after_of], like)


def _inflected_unit(unit: str, catalogue: Catalogue) -> str | None:
    """Which of the `UNITS` this is, in any of its forms. Others are printed as typed."""
    known = (name for name, keys in UNITS.items() if set(keys) <= catalogue.entries.keys())
    return next((name for name in known if unit in catalogue.entries[UNITS[name][0]]), None)


@lru_cache(maxsize=16_384)
def _written(value: Decimal, catalogue: Catalogue) -> str:
    """Cached, since every extract is given every holder's weight."""
    with localcontext(prec=_PRECISION):
        return format_decimal(value, locale=catalogue.locale, decimal_quantization=False)


def rounded_share(share: Fraction, rule: Threshold | None) -> Fraction:
    """The share to 0.01%, or to as many more places as keep it on its side of 0, 1 and the rule."""
    bar = rule and (rule.more_than if rule.at_least is None else rule.at_least)
    if rule and share == bar:
        # No decimal equals 2/3, so it is rounded to the side on which the rule puts it.
        below, rest = divmod(share * 10_000, 1)
        return Fraction(below + bool(rest and rule.at_least is not None), 10_000)

    def sides(value: Fraction) -> list[tuple[bool, bool]]:
        return [(value < mark, value > mark) for mark in (0, 1, bar or 0)]

    roundings = (Fraction(int(share * 10**n + Fraction(1, 2)), 10**n) for n in count(4))
    return next(each for each in roundings if sides(each) == sides(share))
