"""Renders a page's template in the reader's language. Every value is escaped, with no exception."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any
from uuid import uuid4

from babel import dates, numbers
from jinja2 import Environment, PackageLoader, StrictUndefined

from minutary.locales.messages import message, plural
from minutary.locales.translation import ENGLISH, LANGUAGES, translate
from minutary_gateway.console import assets
from minutary_gateway.console.editor import field_wording
from minutary_gateway.console.labels import label


def render(template: str, language: str, values: Mapping[str, Any]) -> str:
    return _environment(language).get_template(template).render(values)


@cache
def _environment(language: str) -> Environment:
    def translated(function: Callable[..., str]) -> Callable[..., str]:
        return lambda *args, **params: translate(function(*args, **params), language)

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        # Extraction finds a template's messages by these two names.
        message=translated(message),
        plural=translated(plural),
        label=translated(label),
        translate=partial(translate, language=language),
        field_names=partial(field_wording.field_names, language=language),
        labelled_message=partial(field_wording.labelled_message, language=language),
        value_text=partial(field_wording.value_text, language=language),
        asset=assets.address,
        uuid4=uuid4,
        language=language,
        languages=LANGUAGES,
    )
    locale = "en_GB" if language == ENGLISH else language
    environment.filters.update(
        translate=partial(translate, language=language),
        file_name=lambda file_id: file_id.rpartition("/")[2],
        day=partial(dates.format_date, format="long", locale=locale),
        figure=partial(numbers.format_decimal, locale=locale, decimal_quantization=False),
        duration=translated(partial(_duration, locale=locale)),
    )
    return environment


def _duration(seconds: float, locale: str) -> str:
    if seconds < 1:
        amount = numbers.format_decimal(seconds * 1000, "#,##0", locale)
        return message("console.units.ms", "{amount}\xa0ms", amount=amount)
    amount = numbers.format_decimal(seconds, "#,##0.#", locale)
    return message("console.units.s", "{amount}\xa0s", amount=amount)
