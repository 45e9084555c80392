"""Routes that search decisions, and list and close action items."""

from dataclasses import replace
from itertools import chain, pairwise
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Query, Request, Response
from pydantic import ValidationError

from minutary.locales.messages import message
from minutary.locales.translation import translate
from minutary.meeting import Outcome
from minutary.register.replies import MAX_NOTE_CHARACTERS, ActionChange, ActionSelection
from minutary.register.words import places_of
from minutary_gateway.api.file_responses import attachment
from minutary_gateway.api.parameters import Gateway
from minutary_gateway.api.register import ActionId, WantedActions, WantedDecisions
from minutary_gateway.console.labels import label
from minutary_gateway.console.request_context import CurrentRequest, local_path, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.operations.spreadsheets import Cell, SheetFormat
from minutary_gateway.rejection import invalid

router = signed_in_router()


@router.get("/decisions")
async def search_decisions(
    context: CurrentRequest, gateway: Gateway, only: WantedDecisions, cursor: str | None = None
) -> Response:
    def pieces(text: str) -> list[str]:
        """The text, cut so that every second piece is a word that was searched for."""
        cuts = [0, *chain.from_iterable(places_of(only.terms, text)), len(text)]
        return [text[start:end] for start, end in pairwise(cuts)]

    return await context.render(
        "decisions.html",
        page=await gateway.register.search(context.caller, only, cursor=cursor),
        committees=await gateway.register.committees(context.caller),
        outcomes=list(Outcome),
        only=only,
        pieces=pieces,
        query=_filters(context.request),
        cursor=cursor,
    )


@router.get("/decisions/export")
async def export_decisions(
    context: CurrentRequest,
    gateway: Gateway,
    only: WantedDecisions,
    form: Annotated[SheetFormat, Query(alias="format")] = SheetFormat.XLSX,
) -> Response:
    def word(column: str, value: Cell) -> Cell:
        if column in ("outcome", "finalized"):
            return translate(label(column, value), context.language)
        if column == "heading" and isinstance(value, str):
            return translate(value, context.language)
        return value

    export = gateway.register.export(context.caller, only, form, word)
    return await attachment(context.request, export)


@router.get("/actions")
async def list_actions(
    context: CurrentRequest, gateway: Gateway, only: WantedActions, cursor: str | None = None
) -> Response:
    if "status" not in context.request.query_params:
        only = replace(only, statuses=[ActionSelection.OPEN])
    return await context.render(
        "actions.html",
        page=await gateway.actions.page(context.caller, only, cursor=cursor),
        statuses=list(ActionSelection),
        only=only,
        query=_filters(context.request),
        cursor=cursor,
    )


@router.post("/actions/{actionId}")
async def change_action(context: CurrentRequest, gateway: Gateway, action: ActionId) -> Response:
    fields = context.form.fields
    try:
        change = ActionChange.model_validate({key: fields.get(key) for key in ("status", "note")})
    except ValidationError:
        text = message(
            "console.actions.bad_change",
            "Choose a status, and keep the note within {limit:,} characters.",
            limit=MAX_NOTE_CHARACTERS,
        )
        raise invalid(text) from None
    await gateway.actions.change(context.caller, action, change)
    return redirect(local_path(fields.get("back", "/actions")))


def _filters(request: Request) -> str:
    """The page's query without its cursor, ready for one more parameter."""
    kept = [pair for pair in request.query_params.multi_items() if pair[0] != "cursor"]
    return f"{urlencode(kept)}&" if kept else ""
