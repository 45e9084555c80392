"""Routes that show and save the grid of votes: questions in rows, members in columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Response
from pydantic import ValidationError

from minutary.locales.messages import message
from minutary.meeting import Meeting, Question, Vote
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.pages.meetings import redirect_after_save, wants_protocol
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.operations.editing import STATED_OUTCOMES, Voting, question_at
from minutary_gateway.rejection import invalid

MAX_ROWS = 50
MAX_CELLS = 1200  # Each is a <select>, and browsers slow down with thousands of them.

router = signed_in_router()


@dataclass(frozen=True)
class VoteGrid:
    meeting: Meeting
    position: int
    """The position of a question on the page to show."""

    @property
    def pages(self) -> list[range]:
        """The positions of each page's questions."""
        rows = min(max(MAX_CELLS // max(len(self.meeting.members), 1), 1), MAX_ROWS)
        positions = range(1, len(self.meeting.questions) + 1)
        return [positions[start : start + rows] for start in range(0, len(positions), rows)]

    @property
    def rows(self) -> list[tuple[int, Question]]:
        page = next((page for page in self.pages if self.position in page), [self.position])
        return [(position, question_at(self.meeting, position)) for position in page]


@router.get("/meetings/{agendaId}/votes")
async def show_votes(
    context: CurrentRequest,
    gateway: Gateway,
    agenda_id: AgendaId,
    position: Annotated[int, Query(alias="question")] = 1,
    saved: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    number, revision = await gateway.uploading.latest(context.caller, agenda_id)
    return await context.render(
        "votes.html",
        agenda=await gateway.agendas.summary(context.caller, agenda_id),
        revision=number,
        grid=VoteGrid(revision.meeting, position),
        remarks=Remarks(revision.meeting.questions, revision.problems, revision.warnings),
        votes=list(Vote),
        outcomes=STATED_OUTCOMES,
        saved=saved,
    )


@router.post("/meetings/{agendaId}/votes")
async def save_votes(context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    based_on, position = context.form.number("revision"), context.form.number("question")
    grid = VoteGrid(await gateway.editing.meeting(context.caller, agenda_id, based_on), position)
    changed = dict(_changed_rows(grid, context.form.fields))
    address = f"/meetings/{agenda_id}/votes?question={position}&saved={len(changed)}"
    if not changed and not wants_protocol(context):
        return redirect(address)
    uploaded = await gateway.editing.set_votes(context.caller, agenda_id, based_on, changed)
    return await redirect_after_save(context, gateway, uploaded, address)


def _changed_rows(grid: VoteGrid, fields: dict[str, str]) -> Iterator[tuple[int, Voting]]:
    """Yields the edited rows, less any votes of non-members. An unsent cell keeps its vote."""
    members = grid.meeting.members
    for position, question in grid.rows:
        shown = {member.id: question.votes.get(member.id, "") for member in members}
        sent = {
            member.id: fields.get(f"vote-{position}-{seat}", shown[member.id])
            for seat, member in enumerate(members, 1)
        }
        outcome = fields.get(f"outcome-{position}", question.outcome) or None
        if (sent, outcome) == (shown, question.outcome):
            continue
        votes = {voter: vote for voter, vote in sent.items() if vote}
        try:
            yield position, Voting.model_validate({"votes": votes, "outcome": outcome})
        except ValidationError:
            raise invalid(
                message(
                    "console.votes.unknown_value",
                    "Question {number}: no such vote or outcome.",
                    number=question.number,
                )
            ) from None
