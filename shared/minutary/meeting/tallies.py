"""The totals of one vote: exact for counting, and in heads and weights for the record."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Self

from pydantic import Field

from minutary.meeting.ballots import Counts
from minutary.meeting.weights import Figure, Total, as_decimal, as_figure
from minutary.serialization.base_model import Model, optional


@dataclass(frozen=True)
class Figures:
    """A vote's totals in what the committee counts: weights if it has them, or else heads."""

    for_: Figure = 0
    against: Figure = 0
    abstain: Figure = 0
    recused: Figure = 0
    absent: Figure = 0
    not_voting: Figure = 0
    invalid: Figure = 0

    @classmethod
    def of(cls, counts: Counts) -> Self:
        return cls(**{name: as_figure(amount) for name, amount in counts})

    @property
    def cast(self) -> Figure:
        return self.for_ + self.against

    @property
    def voted(self) -> Figure:
        return self.cast + self.abstain

    @property
    def present(self) -> Figure:
        return self.voted + self.not_voting + self.invalid


class Tally(Model):
    """A vote's totals in heads."""

    for_: int = Field(alias="for")
    against: int
    abstain: int
    recused: int
    absent: int
    not_voting: int = optional(0)
    """Present, and cast no vote. Left out if nobody was."""
    invalid: int = optional(0)
    """Spoilt ballots. Left out if there were none."""

    @classmethod
    def of(cls, figures: Figures) -> Self:
        return cls.model_validate({name: int(each) for name, each in asdict(figures).items()})


class Weights(Model):
    """A vote's totals in weights, as exact decimals."""

    for_: Total = Field(alias="for")
    against: Total
    abstain: Total
    recused: Total
    absent: Total
    not_voting: Total = optional(Decimal(0))
    """Present, and cast no vote. Left out if nobody was."""
    invalid: Total = optional(Decimal(0))
    """Spoilt ballots. Left out if there were none."""

    @classmethod
    def of(cls, figures: Figures) -> Self:
        totals = asdict(figures).items()
        return cls.model_validate({name: as_decimal(each) for name, each in totals})
