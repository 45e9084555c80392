"""The grid of votes: a row for each question and a column for each member."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Response
from pydantic import ValidationError

from minutary.locales.messages import message
from minutary.meeting import Meeting, Question, Vote
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.pages.meetings import after_saving, wants_protocol
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest, redirect
from minutary_gateway.console.route_guards import for_the_signed_in
from minutary_gateway.operations.editing import STATED_OUTCOMES, Voting, question_at
from minutary_gateway.rejection import invalid

MOST_ROWS = 50
MOST_CELLS = 1200  # Each is a <select>, and browsers slow down with thousands of them.

router = for_the_signed_in()


@dataclass(frozen=True)
class VoteGrid:
    meeting: Meeting
    position: int
    """Of a question to show."""

    @property
    def pages(self) -> list[range]:
        """The positions of each page's questions."""
        rows = min(max(MOST_CELLS // max(len(self.meeting.members), 1), 1), MOST_ROWS)
        positions = range(1, len(self.meeting.questions) + 1)
        return [positions[start : start + rows] for start in range(0, len(positions), rows)]

    @property
    def rows(self) -> list[tuple[int, Question]]:
        page = next((page for page in self.pages if self.position in page), [self.position])
        return [(position, question_at(self.meeting, position)) for position in page]


@router.get("/meetings/{agendaId}/votes")
async def show_votes(
    visit: CurrentRequest,
    gateway: Gateway,
    agenda_id: AgendaId,
    position: Annotated[int, Query(alias="question")] = 1,
    saved: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    number, revision = await gateway.uploading.latest(visit.caller, agenda_id)
    return await visit.page(
        "votes.html",
        agenda=await gateway.agendas.summary(visit.caller, agenda_id),
        revision=number,
        grid=VoteGrid(revision.meeting, position),
        remarks=Remarks(revision.meeting.questions, revision.problems, revision.warnings),
        votes=list(Vote),
        outcomes=STATED_OUTCOMES,
        saved=saved,
    )


@router.post("/meetings/{agendaId}/votes")
async def save_votes(visit: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    based_on, position = visit.form.number("revision"), visit.form.number("question")
    grid = VoteGrid(await gateway.editing.meeting(visit.caller, agenda_id, based_on), position)
    changed = dict(_changed_rows(grid, visit.form.fields))
    address = f"/meetings/{agenda_id}/votes?question={position}&saved={len(changed)}"
    if not changed and not wants_protocol(visit):
        return redirect(address)
    uploaded = await gateway.editing.set_votes(visit.caller, agenda_id, based_on, changed)
    return await after_saving(visit, gateway, uploaded, address)


def _changed_rows(grid: VoteGrid, fields: dict[str, str]) -> Iterator[tuple[int, Voting]]:
    """A cell that was not sent stays as it is. A changed row loses the votes of non-members."""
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
