"""A committee's voting rules. Shares are exact fractions, never floats."""

from fractions import Fraction
from typing import Any, Literal, Self

from pydantic import (
    NonNegativeInt,
    PositiveInt,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)
from pydantic.alias_generators import to_camel

from minutary.locales.messages import message
from minutary.meeting.weights import Figure, Weight, as_figure
from minutary.serialization.base_model import Model, optional

HALF = Fraction(1, 2)


class Threshold(Model):
    at_least: Fraction | None = None
    """The share that is enough, such as 2/3."""
    more_than: Fraction | None = None
    """The share that must be exceeded, such as 1/2."""

    def reached(self, part: Figure, whole: Figure) -> bool:
        if self.at_least is not None:
            return part >= self.at_least * whole
        return self.more_than is not None and part > self.more_than * whole

    @model_validator(mode="after")
    def _can_be_reached(self) -> Self:
        if not 0 <= (self.at_least or 0) <= 1 or not 0 <= (self.more_than or 0) < 1:
            raise ValueError(
                message(
                    "rules.share_unreachable",
                    "no vote can reach this share; give one such as 1/2 or 2/3.",
                )
            )
        return self


class Quorum(Threshold):
    """How many must be present: a share of the seats, or a number of members."""

    count: PositiveInt | None = None
    """The number of members that is enough."""

    def reached(self, part: Figure, whole: Figure) -> bool:
        return part >= self.count if self.count else part > 0 and super().reached(part, whole)

    @model_validator(mode="after")
    def _has_one_measure(self) -> Self:
        if [self.at_least, self.more_than, self.count].count(None) != 2:
            raise ValueError(
                message("rules.quorum_measure", "give exactly one of atLeast, moreThan and count.")
            )
        return self


class Majority(Threshold):
    """The votes for that adopt a decision; more than 1/2 if none is given."""

    of: Literal["cast", "voted", "present", "seats"] = "present"
    """What it is a share of: `cast` is for and against, and `voted` adds the abstentions."""
    count: Weight | None = optional()
    """A fixed number of votes for, in place of a share."""

    @property
    def is_simple(self) -> bool:
        return self.more_than == HALF and self.of != "seats"

    def reached(self, part: Figure, whole: Figure) -> bool:
        return part >= as_figure(self.count) if self.count else super().reached(part, whole)

    @model_validator(mode="before")
    @classmethod
    def _simple_unless_given(cls, given: Any) -> Any:
        shares = ("atLeast", "at_least", "moreThan", "more_than", "count")
        if isinstance(given, dict) and all(given.get(share) is None for share in shares):
            return given | {"moreThan": HALF}
        return given

    @model_validator(mode="after")
    def _has_one_measure(self) -> Self:
        if self.at_least is not None and self.more_than is not None:
            raise ValueError(
                message("rules.majority_measure", "give either atLeast or moreThan, not both.")
            )
        if self.count and (self.at_least is not None or self.more_than is not None):
            raise ValueError(
                message("rules.majority_count", "give either a count or a share, not both.")
            )
        return self


class Rules(Model):
    """Voting rules. One that is left out comes from the committee type, or else is the default."""

    quorum: Quorum = Quorum.model_construct(at_least=HALF)
    """How many must be present. The default is at least 1/2 of the seats."""
    majority: Majority = Majority.model_construct(more_than=HALF)
    """What adopts a decision. The default is more than 1/2 of those present."""
    casting_vote: bool = False
    """Whether the chair's vote decides a tie."""
    recusal: Literal["reduces_seats", "keeps_seats"] = "reduces_seats"
    """Whether recused members are subtracted from the seats."""
    max_proxies: NonNegativeInt | None = None
    """How many members one person may represent; 0 forbids proxies. By default, any number."""

    def over(self, defaults: "Rules") -> "Rules":
        """Returns `defaults`, overridden by the rules that were given here."""
        return defaults.model_copy(update={k: getattr(self, k) for k in self.model_fields_set})

    @model_serializer(mode="wrap")
    def _only_those_given(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        # A default that was stored as a value would later outrank the committee type's rule.
        given = self.model_fields_set | {to_camel(name) for name in self.model_fields_set}
        return {key: value for key, value in dump(self).items() if key in given}
