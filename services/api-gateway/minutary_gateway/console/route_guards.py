"""Wraps every route: requires sign-in, checks forms, adds headers and shows errors as pages."""

from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

from minutary.errors import ErrorCode
from minutary.locales.messages import message
from minutary.runtime.request_context import acting_for
from minutary_gateway.api.problems import error_document
from minutary_gateway.console import csrf
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import NotSignedIn, RequestContext
from minutary_gateway.console.sessions import SESSION
from minutary_gateway.operations.downloads import MEDIA_TYPES, Format
from minutary_gateway.operations.receiving import UnusableUpload
from minutary_gateway.rejection import not_found

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

FRAME_ANCESTORS = "frame-ancestors 'self'"
POLICY = "; ".join(
    (
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect", "frame")),
        "form-action 'self'",
        "base-uri 'none'",
        FRAME_ANCESTORS,
        "require-trusted-types-for 'script'",
    )
)


class _PublicRoute(APIRoute):
    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            context = request.scope["context"] = RequestContext(request)
            with acting_for(context.session.caller.name if context.session else None):
                try:
                    await self.require(context)
                    if request.method == "POST":
                        context.form = await csrf.verified_form(request)
                    return _with_security_headers(await handle(request))
                except ClientDisconnect:
                    raise
                except Exception as error:
                    return await error_page(context, error)

        return guarded

    async def require(self, context: RequestContext) -> None:
        pass


class _SignedInRoute(_PublicRoute):
    async def require(self, context: RequestContext) -> None:
        if context.session and await context.sessions.has_ended(context.session):
            context.session = None
        if context.session is None:
            raise NotSignedIn


def signed_in_router() -> APIRouter:
    return APIRouter(route_class=_SignedInRoute)


def public_router() -> APIRouter:
    return APIRouter(route_class=_PublicRoute)


async def error_page(context: RequestContext, error: Exception) -> Response:
    return _with_security_headers(await _render_error(context, error))


async def _render_error(context: RequestContext, error: Exception) -> Response:
    if isinstance(error, NotSignedIn):
        expired = context.cookies.get(SESSION) is not None
        return await context.render("sign_in.html", HTTPStatus.UNAUTHORIZED, expired=expired)
    if isinstance(error, RequestValidationError):
        error = not_found(
            message("console.bad_address", "This address is not one that the console gives out.")
        )
    problem = error_document(error)
    if isinstance(error, UnusableUpload) and (error.legible or len(error.problems) > 1):
        questions = error.legible.questions if error.legible else ()
        remarks = Remarks(questions, error.problems, ())
        return await context.render(
            "upload_problems.html", problem.status, questions=questions, remarks=remarks
        )
    if problem.status == HTTPStatus.UNAUTHORIZED:
        return await context.render("sign_in.html", problem.status, failure=problem)
    kind = "stale_form" if isinstance(error, csrf.CsrfRejection) else problem.status
    if problem.code == ErrorCode.PDF_INCOMPLETE:
        kind = problem.code.lower()
    return await context.render("error.html", problem.status, problem=problem, kind=kind)


def _with_security_headers(response: Response) -> Response:
    # A browser's PDF viewer is a page of its own making, which the full policy would break.
    is_pdf = response.media_type == MEDIA_TYPES[Format.PDF]
    response.headers["Content-Security-Policy"] = FRAME_ANCESTORS if is_pdf else POLICY
    # Under no-referrer, browsers would post the console's own forms with `Origin: null`.
    response.headers.setdefault("Referrer-Policy", "same-origin")
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response
