"""A stand-in agenda service that serves one meeting folder by the published contract."""

from pathlib import Path
from typing import Annotated, Any
from uuid import UUID

from fastapi import FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse

from minutary.errors import Problems
from minutary.limits import Limits
from minutary.meeting import open_folder, read_meeting

_Cursor = Annotated[int, Query(ge=0)]
_Limit = Annotated[int, Query(ge=1)]


class FolderAgenda:
    """Splits a meeting into the contract's three parts: particulars, questions and votes.

    Contradictions and missing files stay in it, so a team can see how Minutary reports them.
    """

    def __init__(self, folder: Path, limits: Limits) -> None:
        self._folder, self._limits = folder, limits
        self.id = self.read()

    def read(self) -> UUID:
        with open_folder(self._folder, self._limits) as folder:
            reading = read_meeting(folder, self._limits)
        if (meeting := reading.meeting) is None:
            raise Problems(reading.problems)
        whole = meeting.model_dump(mode="json", exclude_none=True, exclude={"id"})
        questions = whole.pop("questions")
        votes = [
            {"questionId": question.key, "memberId": member, "vote": vote}
            for question, dumped in zip(meeting.questions, questions, strict=True)
            for member, vote in dumped.pop("votes").items()
        ]
        votes += [
            {"questionId": question.key, "motion": position, "memberId": member, "vote": vote}
            for question, dumped in zip(meeting.questions, questions, strict=True)
            for position, motion in enumerate(dumped.get("motions", ()), 1)
            for member, vote in motion.pop("votes").items()
        ]
        self.particulars, self.lists = whole, {"questions": questions, "votes": votes}
        return meeting.agenda_id


def agenda_service(agenda: FolderAgenda, largest_page: int) -> FastAPI:
    app = FastAPI(openapi_url=None)

    def require(known: bool) -> None:
        if not known:
            raise HTTPException(404)

    @app.get("/agendas/{agenda_id}")
    def read_agenda(agenda_id: UUID) -> JSONResponse:
        """Reads the folder anew, so that an edit shows in the next task."""
        require(agenda_id == agenda.id)
        try:
            agenda.read()
        except Problems as refusal:
            raise HTTPException(500, refusal.message) from None
        return JSONResponse({"id": str(agenda.id)} | agenda.particulars)

    @app.get("/agendas/{agenda_id}/{name}")
    def read_page(
        agenda_id: UUID, name: str, cursor: _Cursor = 0, limit: _Limit = largest_page
    ) -> JSONResponse:
        require(agenda_id == agenda.id and name in agenda.lists)
        return JSONResponse(_page(agenda.lists[name], cursor, cursor + min(limit, largest_page)))

    return app


def _page(entries: list[Any], start: int, end: int) -> dict[str, Any]:
    following = str(end) if end < len(entries) else None
    return {"items": entries[start:end], "nextCursor": following, "total": len(entries)}
