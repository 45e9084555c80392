"""The console's route table, and its place in the gateway."""

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from minutary.locales.messages import message
from minutary_gateway.console import assets
from minutary_gateway.console.pages import (
    drafts,
    language,
    meetings,
    protocols,
    sign_in,
    tasks,
    votes,
)
from minutary_gateway.console.request_context import RequestContext
from minutary_gateway.console.route_guards import refuse
from minutary_gateway.console.sessions import Sessions
from minutary_gateway.console.settings import ConsoleSettings
from minutary_gateway.rejection import not_found

SIGNED_IN = (meetings.router, drafts.router, votes.router, tasks.router, protocols.router)
OPEN = (sign_in.router, language.router, assets.router)


def add_console(app: FastAPI, settings: ConsoleSettings) -> None:
    app.state.console_settings = settings
    app.state.sessions = Sessions(settings, app.state.sign_in)
    for router in (*SIGNED_IN, *OPEN):
        app.include_router(router, include_in_schema=False)
    for_programs = app.exception_handlers[HTTPException]

    async def on_no_route(request: Request, error: Exception) -> Response:
        path, accepted = request.scope["path"], request.headers.get("accept", "")
        if "text/html" in accepted and not path.startswith("/api/"):
            return await refuse(
                RequestContext(request),
                not_found(message("console.no_such_page", "There is no page {path}.", path=path)),
            )
        return await for_programs(request, error)  # type: ignore[misc, no-any-return]

    app.add_exception_handler(HTTPException, on_no_route)
