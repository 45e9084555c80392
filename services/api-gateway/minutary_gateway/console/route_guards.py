"""What every page passes through: sign-in, the check on forms, headers, and errors as pages."""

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
from minutary_gateway.api.problems import explained
from minutary_gateway.console import csrf
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import NotSignedIn, RequestContext
from minutary_gateway.console.sessions import SESSION
from minutary_gateway.operations.downloads import MEDIA_TYPES, Format
from minutary_gateway.operations.receiving import Unusable
from minutary_gateway.rejection import not_found

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

FRAMED_BY_OWN_PAGES = "frame-ancestors 'self'"
POLICY = "; ".join(
    (
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect", "frame")),
        "form-action 'self'",
        "base-uri 'none'",
        FRAMED_BY_OWN_PAGES,
        "require-trusted-types-for 'script'",
    )
)


class _OpenRoute(APIRoute):
    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def admit(request: Request) -> Response:
            visit = request.scope["visit"] = RequestContext(request)
            with acting_for(visit.session.caller.name if visit.session else None):
                try:
                    self.require(visit)
                    if request.method == "POST":
                        visit.form = await csrf.own_form(request)
                    return _guarded(await handle(request))
                except ClientDisconnect:
                    raise
                except Exception as error:
                    return await refuse(visit, error)

        return admit

    def require(self, visit: RequestContext) -> None:
        pass


class _SignedInRoute(_OpenRoute):
    def require(self, visit: RequestContext) -> None:
        if visit.session is None:
            raise NotSignedIn


def for_the_signed_in() -> APIRouter:
    return APIRouter(route_class=_SignedInRoute)


def for_anyone() -> APIRouter:
    return APIRouter(route_class=_OpenRoute)


async def refuse(visit: RequestContext, error: Exception) -> Response:
    return _guarded(await _page_for(visit, error))


async def _page_for(visit: RequestContext, error: Exception) -> Response:
    if isinstance(error, NotSignedIn):
        expired = visit.cookies.get(SESSION) is not None
        return await visit.page("sign_in.html", HTTPStatus.UNAUTHORIZED, expired=expired)
    if isinstance(error, RequestValidationError):
        error = not_found(
            message("console.bad_address", "This address is not one that the console gives out.")
        )
    problem = explained(error)
    if isinstance(error, Unusable) and (error.legible or len(error.problems) > 1):
        questions = error.legible.questions if error.legible else ()
        remarks = Remarks(questions, error.problems, ())
        return await visit.page(
            "unusable.html", problem.status, questions=questions, remarks=remarks
        )
    if problem.status == HTTPStatus.UNAUTHORIZED:
        return await visit.page("sign_in.html", problem.status, failure=problem)
    kind = "stale_form" if isinstance(error, csrf.ForeignForm) else problem.status
    if problem.code in (ErrorCode.PDF_INCOMPLETE, ErrorCode.FONT_MISSING):
        kind = problem.code.lower()
    return await visit.page("error.html", problem.status, problem=problem, kind=kind)


def _guarded(response: Response) -> Response:
    # A browser's PDF viewer is a page of its own making, which the full policy would break.
    is_pdf = response.media_type == MEDIA_TYPES[Format.PDF]
    response.headers["Content-Security-Policy"] = FRAMED_BY_OWN_PAGES if is_pdf else POLICY
    # Under no-referrer, browsers would post the console's own forms with `Origin: null`.
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response
