"""From a template and its values to a page. Every value is escaped: no template turns that off."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any
from uuid import uuid4

from jinja2 import Environment, PackageLoader, StrictUndefined

from minutary_gateway.console import assets
from minutary_gateway.console.translating import translated
from minutary_gateway.console.wording import LANGUAGES, Wording


def render(template: str, language: str, values: Mapping[str, Any]) -> str:
    return _environment(language).get_template(template).render(values)


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    wording = Wording(language)
    environment.globals.update(
        say=wording.say,
        name=wording.name,
        knows=wording.knows,
        translated=partial(translated, language),
        asset=assets.address,
        unique=uuid4,
        language=language,
        languages=LANGUAGES,
    )
    environment.filters.update(day=wording.day, duration=wording.duration)
    return environment
