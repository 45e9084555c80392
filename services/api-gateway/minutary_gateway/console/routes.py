"""Adds the console's routes to the gateway."""

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from minutary.locales.messages import message
from minutary_gateway.console import assets
from minutary_gateway.console.pages import (
    corrections,
    downloads,
    history,
    language,
    links,
    meeting_list,
    meetings,
    members,
    papers,
    particulars,
    protocols,
    questions,
    register,
    sign_in,
    signatures,
    tasks,
    templates,
    uploads,
    votes,
)
from minutary_gateway.console.path_prefix import PathPrefix
from minutary_gateway.console.request_context import RequestContext
from minutary_gateway.console.route_guards import error_page
from minutary_gateway.console.sessions import Sessions
from minutary_gateway.console.settings import ConsoleSettings
from minutary_gateway.rejection import not_found

SIGNED_IN = (
    meeting_list.router,
    uploads.router,
    meetings.router,
    corrections.router,
    particulars.router,
    members.router,
    questions.router,
    templates.router,
    votes.router,
    papers.router,
    history.router,
    tasks.router,
    protocols.router,
    downloads.router,
    register.router,
    links.router,
    signatures.router,
)
OPEN = (sign_in.router, language.router, assets.router, links.open_router)


def add_console(app: FastAPI, settings: ConsoleSettings) -> None:
    app.state.console_settings = settings
    app.state.sessions = Sessions(settings, app.state.sign_in, app.state.backend.database)
    for router in (*SIGNED_IN, *OPEN):
        app.include_router(router, include_in_schema=False)
    if settings.path_prefix:
        app.add_middleware(PathPrefix, prefix=settings.path_prefix)
    api_handler = app.exception_handlers[HTTPException]

    async def on_no_route(request: Request, error: Exception) -> Response:
        path, accepted = request.scope["path"], request.headers.get("accept", "")
        if "text/html" in accepted and not path.startswith("/api/"):
            return await error_page(
                RequestContext(request),
                not_found(message("console.no_such_page", "There is no page {path}.", path=path)),
            )
        return await api_handler(request, error)  # type: ignore[misc, no-any-return]

    app.add_exception_handler(HTTPException, on_no_route)
