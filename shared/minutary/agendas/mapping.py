"""The models of the mapping file, which says where an agenda service keeps each field.

Its defaults are the published contract. It is a stored format.
"""

from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from minutary.outbound.paths import JsonPath, placeholders, url_path
from minutary.serialization.base_model import Model


class _StrictModel(Model):
    model_config = ConfigDict(extra="forbid", validate_by_name=False)


class FieldRule(_StrictModel):
    """How one of Minutary's fields is found in a reply. A path alone may stand for the rule."""

    path: JsonPath | None = None
    part: Literal["date", "time"] | None = None
    values: dict[str, str | None] | None = None
    otherwise: str | None = None
    default: str | None = None
    fields: "dict[str, FieldRule] | None" = None
    key: JsonPath | None = None
    value: "FieldRule | None" = None
    """With `key`, turns a list of objects into pairs, such as a motion's votes."""

    @model_validator(mode="before")
    @classmethod
    def _path_alone(cls, given: Any) -> Any:
        return {"path": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        if self.path is None and self.default is None and self.fields is None:
            raise ValueError("give a path, a default or fields")
        if [self.part, self.values, self.fields, self.key].count(None) < 3:
            raise ValueError("give only one of part, values, fields and key")
        if (self.key is None) != (self.value is None):
            raise ValueError("give key and value together")
        return self


Fields = dict[str, FieldRule]


class Paging(_StrictModel):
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
    def _check_cursor(self) -> Self:
        if self.style == "cursor" and self.next is None:
            raise ValueError("paging by cursor needs next: the cursor's place in the reply")
        return self


class AgendaSource(_StrictModel):
    url: Annotated[str, url_path("agendaId", required="agendaId")] = "/agendas/{agendaId}"
    root: JsonPath = "@"
    fields: Fields | None = None

    @property
    def names_a_committee_type(self) -> bool:
        committee = (self.fields or {}).get("committee")
        return committee is not None and "type" in (committee.fields or {})


class ListSource(_StrictModel):
    """Where a list is read. With no `url`, it is inside the agenda or each question."""

    url: Annotated[str, url_path("agendaId", required="agendaId")] | None = None
    items: JsonPath = "@"
    paging: Paging | None = None
    not_found_is_empty: bool = False
    fields: Fields | None = None

    @model_validator(mode="after")
    def _check_url(self) -> Self:
        if self.url is None and self.paging:
            raise ValueError("only a list with a url has paging")
        if self.url is not None and not placeholders(self.url):
            raise ValueError("the url must contain {agendaId} or {questionId}")
        return self


class VoteSource(ListSource):
    url: Annotated[str, url_path("agendaId", "questionId")] | None = None


def _contract_defaults(name: str) -> dict[str, Any]:
    paging = {"style": "cursor", "sizeParameter": "limit", "next": "nextCursor", "total": "total"}
    return {"url": f"/agendas/{{agendaId}}/{name}", "items": "items", "paging": paging}


class AgendaMapping(_StrictModel):
    format: Literal["1"] = "1"
    time_zone: ZoneInfo | None = None
    agenda: AgendaSource = Field(default_factory=AgendaSource)
    questions: ListSource = Field(
        default_factory=lambda: ListSource(**_contract_defaults("questions"))
    )
    votes: VoteSource | None = Field(
        default_factory=lambda: VoteSource(**_contract_defaults("votes"))
    )
