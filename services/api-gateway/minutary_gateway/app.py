"""Builds the gateway's FastAPI application."""

import asyncio

from fastapi import FastAPI

from minutary.lifecycle.probes import probe_routes
from minutary.store.backend import Backend
from minutary_gateway.access import AccessSettings, SignIn
from minutary_gateway.api.middleware import RequestMiddleware
from minutary_gateway.api.problems import FRAMEWORK_HANDLERS
from minutary_gateway.api.routes import API
from minutary_gateway.console import ConsoleSettings, add_console
from minutary_gateway.contracts import routes as contract_routes
from minutary_gateway.operations import Operations
from minutary_gateway.operations.workers import Workers


def create_app(
    backend: Backend,
    workers: Workers,
    *,
    stop: asyncio.Event | None = None,
    settings: AccessSettings | None = None,
    console: ConsoleSettings | None = None,
) -> FastAPI:
    """Builds the app. Set `stop` at shutdown, so that requests held by `?wait=` answer at once."""
    settings = settings or AccessSettings()
    app = FastAPI(
        openapi_url=None,
        redirect_slashes=False,
        exception_handlers=FRAMEWORK_HANDLERS,
        # FastAPI's own spans and logs would carry paths and error messages, and so users' text.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.backend = backend
    app.state.sign_in = SignIn(settings)
    app.state.operations = Operations.on(backend, workers, settings, stop or asyncio.Event())
    app.add_middleware(RequestMiddleware, sign_in=app.state.sign_in)
    for router in (*API, contract_routes.router):
        app.include_router(router)
    app.router.routes += probe_routes(backend.health)
    add_console(app, console or ConsoleSettings())
    return app
