"""Weights of votes: exact decimals where they are written, exact fractions where they are added."""

from collections.abc import Iterable
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, PlainSerializer, WithJsonSchema

from minutary.locales.messages import message

Figure = int | Fraction
"""A number of votes: a sum of weights, or of heads where the committee has no weights."""

_DIGITS = 18
# The default context would round a long sum to 28 digits.
_EXACT = Context(prec=4 * _DIGITS)


def as_figure(amount: Decimal | int) -> Figure:
    numerator, denominator = amount.as_integer_ratio()
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def exact_sum(amounts: Iterable[Decimal | int]) -> Figure:
    # Decimals add many times faster than fractions.
    with localcontext(_EXACT):
        return as_figure(sum(amounts))


def as_decimal(figure: Figure) -> Decimal:
    """The figure exactly, with no trailing zeros after the point."""
    return _EXACT.divide(figure.numerator, figure.denominator)


def written(figure: Figure) -> str:
    """The figure as it would be typed."""
    return f"{as_decimal(figure):f}"


def plain_amount(value: Decimal) -> Decimal:
    """Writes equal amounts alike, so that 62.50 for 62.5 changes no fingerprint."""
    if value < 0:
        raise ValueError(message("weight.negative", "it can't be less than 0."))
    if abs(value.adjusted()) >= _DIGITS or value != _EXACT.quantize(value, Decimal(10) ** -_DIGITS):
        text = message(
            "weight.too_long",
            "give at most {digits} digits on either side of the decimal point.",
            digits=_DIGITS,
        )
        raise ValueError(text)
    return as_decimal(as_figure(value))


def _positive(value: Decimal) -> Decimal:
    if not value:
        text = message(
            "weight.zero", 'it must be more than 0. A member with no vote has "voting: false".'
        )
        raise ValueError(text)
    return value


Total = Annotated[
    Decimal,
    PlainSerializer(lambda value: f"{value:f}", return_type=str, when_used="json"),
    WithJsonSchema({"type": "string", "examples": ["62.5"]}),
]
"""Text in JSON, since most readers would round a number."""
Amount = Annotated[Total, AfterValidator(plain_amount)]
Weight = Annotated[Amount, AfterValidator(_positive)]
