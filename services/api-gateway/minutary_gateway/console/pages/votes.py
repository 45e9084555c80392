"""Routes that show and save the grid of votes, and that of an election's ballots."""

from typing import Annotated

from fastapi import Query, Response

from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.editor.ballot_grid import BallotGrid
from minutary_gateway.console.editor.layouts import STATED_OUTCOMES
from minutary_gateway.console.editor.member_pages import MemberPage
from minutary_gateway.console.editor.vote_grid import MAX_COLUMNS, VoteGrid
from minutary_gateway.console.opened_meeting import opened
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import Editing, editing

Seat = Annotated[int, Query(alias="member")]

router = signed_in_router()


@router.get("/meetings/{agendaId}/votes")
async def show_votes(
    context: CurrentRequest,
    gateway: Gateway,
    agenda_id: AgendaId,
    position: Annotated[int, Query(alias="question")] = 1,
    seat: Seat = 1,
    find: str = "",
) -> Response:
    meeting = await opened(context, gateway, agenda_id)
    members = MemberPage.of(meeting.document, MAX_COLUMNS, seat, find)
    grid = VoteGrid(meeting.revision.meeting, meeting.document, position, members)
    return await meeting.render("votes.html", grid=grid, outcomes=STATED_OUTCOMES)


@router.post("/meetings/{agendaId}/votes")
async def save_votes(context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    async with editing(context, gateway, agenda_id) as edit:
        position, fields = context.form.number("question"), edit.sent.fields
        grid = VoteGrid(edit.seen.meeting, edit.document, position, _members_seen(edit))
        changed = grid.apply(fields)
        return await edit.finish(
            "/votes", question=position, voted=changed, **MemberPage.query(fields)
        )


@router.get("/meetings/{agendaId}/questions/{position}/ballots")
async def show_ballots(
    context: CurrentRequest,
    gateway: Gateway,
    agenda_id: AgendaId,
    position: int,
    seat: Seat = 1,
    find: str = "",
) -> Response:
    meeting = await opened(context, gateway, agenda_id)
    members = MemberPage.of(meeting.document, MAX_COLUMNS, seat, find)
    grid = BallotGrid(meeting.revision.meeting, meeting.document, position, members)
    return await meeting.render("ballots.html", grid=grid)


@router.post("/meetings/{agendaId}/questions/{position}/ballots")
async def save_ballots(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, position: int
) -> Response:
    async with editing(context, gateway, agenda_id) as edit:
        BallotGrid(edit.seen.meeting, edit.document, position, _members_seen(edit)).apply(edit.sent)
        query = MemberPage.query(edit.sent.fields)
        return await edit.finish_question(position, "/questions/{}/ballots", **query)


def _members_seen(edit: Editing) -> MemberPage:
    form = edit.context.form
    seat = form.number("member") if form.fields.get("member") else 1
    return MemberPage.of(edit.document, MAX_COLUMNS, seat, form.fields.get("find", ""))
