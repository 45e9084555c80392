"""The mapping file: where a company's agenda service keeps what Minutary needs.

Its defaults are the published contract. It is a stored format.
"""

from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from minutary.outbound.paths import JsonPath, placeholders, url_path
from minutary.serialization.base_model import Model


class _Typed(Model):
    model_config = ConfigDict(extra="forbid", validate_by_name=False)


class Rule(_Typed):
    """How one of Minutary's fields is found in a reply. A path alone may stand for the rule."""

    path: JsonPath | None = None
    part: Literal["date", "time"] | None = None
    values: dict[str, str | None] | None = None
    otherwise: str | None = None
    default: str | None = None
    fields: "dict[str, Rule] | None" = None

    @model_validator(mode="before")
    @classmethod
    def _path_alone(cls, given: Any) -> Any:
        return {"path": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.path is None and self.default is None and self.fields is None:
            raise ValueError("give a path, a default or fields")
        if [self.part, self.values, self.fields].count(None) < 2:
            raise ValueError("give only one of part, values and fields")
        return self


Fields = dict[str, Rule]


class Paging(_Typed):
    style: Literal["cursor", "page", "offset", "link"]
    parameter: str | None = None
    """The query parameter with the cursor, the page or the offset. The default is the style."""
    first: NonNegativeInt | None = None
    """The first page (1) or offset (0)."""
    size_parameter: str | None = None
    size: PositiveInt = 500
    next: JsonPath | None = None
    """The next cursor, or the next page's URL if that is not in a Link header."""
    more: JsonPath | None = None
    total: JsonPath | None = None

    @model_validator(mode="after")
    def _can_go_on(self) -> Self:
        if self.style == "cursor" and self.next is None:
            raise ValueError("paging by cursor needs next: the cursor's place in the reply")
        return self


class AgendaSource(_Typed):
    url: Annotated[str, url_path("agendaId", required="agendaId")] = "/agendas/{agendaId}"
    root: JsonPath = "@"
    fields: Fields | None = None

    @property
    def names_a_committee_type(self) -> bool:
        committee = (self.fields or {}).get("committee")
        return committee is not None and "type" in (committee.fields or {})


class ListSource(_Typed):
    """With no `url`, the list is inside what it belongs to: the agenda, or each question."""

    url: Annotated[str, url_path("agendaId", required="agendaId")] | None = None
    items: JsonPath = "@"
    paging: Paging | None = None
    not_found_is_empty: bool = False
    fields: Fields | None = None

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        if self.url is None and self.paging:
            raise ValueError("only a list with a url has paging")
        if self.url is not None and not placeholders(self.url):
            raise ValueError("the url must contain {agendaId} or {questionId}")
        return self


class VoteSource(ListSource):
    url: Annotated[str, url_path("agendaId", "questionId")] | None = None


def _published(name: str) -> dict[str, Any]:
    paging = {"style": "cursor", "sizeParameter": "limit", "next": "nextCursor", "total": "total"}
    return {"url": f"/agendas/{{agendaId}}/{name}", "items": "items", "paging": paging}


class AgendaMapping(_Typed):
    format: Literal["1"] = "1"
    time_zone: ZoneInfo | None = None
    agenda: AgendaSource = Field(default_factory=AgendaSource)
    questions: ListSource = Field(default_factory=lambda: ListSource(**_published("questions")))
    votes: VoteSource | None = Field(default_factory=lambda: VoteSource(**_published("votes")))
