"""Holds one console request's session, language and form, and renders its page."""

import asyncio
import re
from functools import cached_property
from http import HTTPStatus
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from minutary.limits import Limits
from minutary.locales.translation import ENGLISH, LANGUAGES
from minutary_gateway.access import Caller, SignIn
from minutary_gateway.console import csrf, rendering
from minutary_gateway.console.cookies import Cookies, public_origin
from minutary_gateway.console.forms import PostedForm
from minutary_gateway.console.path_prefix import with_prefix
from minutary_gateway.console.sessions import SESSION, Session, Sessions
from minutary_gateway.console.settings import ConsoleSettings

LANGUAGE = "language"
# After a slash, a browser takes a second slash or a backslash for the start of another host.
_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]{0,1000}")


class NotSignedIn(Exception):
    pass


class RequestContext:
    form: PostedForm
    """Set for a POST, once it has passed the CSRF check."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.settings: ConsoleSettings = request.app.state.console_settings
        self.sessions: Sessions = request.app.state.sessions
        self.sign_in: SignIn = request.app.state.sign_in
        self.limits: Limits = request.app.state.backend.limits
        self.cookies = Cookies(request)
        self.session: Session | None = self.sessions.read(self.cookies.get(SESSION))
        self.token = csrf.token_for(request)

    @property
    def caller(self) -> Caller:
        if self.session is None:
            raise NotSignedIn
        return self.session.caller

    @cached_property
    def language(self) -> str:
        """The one chosen in the page's header, or else the first of the browser's that we have."""
        accepted = self.request.headers.get("accept-language", "").split(",")
        wanted = [self.cookies.get(LANGUAGE), *(entry.strip()[:2].lower() for entry in accepted)]
        return next((each for each in wanted if each and each in LANGUAGES), ENGLISH)

    @property
    def here(self) -> str:
        """This page's address, or `/` for the answer to a form, which can't be requested again."""
        path, query = quote(self.request.scope["path"]), self.request.url.query
        return local_path(f"{path}?{query}".rstrip("?")) if self.request.method == "GET" else "/"

    @property
    def framed(self) -> bool:
        """Whether the answer is shown inside another page of the console."""
        return "framed" in self.request.query_params

    @property
    def came_from(self) -> str:
        """The address of the console's page that sent this request, or `/`."""
        root = public_origin(self.request) + self.settings.path_prefix
        return local_path(self.request.headers.get("referer", "").removeprefix(root))

    async def render(
        self, template: str, status: int = HTTPStatus.OK, /, **values: Any
    ) -> Response:
        # A page of 2,000 questions takes long enough to hold up other requests.
        text = await asyncio.to_thread(
            rendering.render, template, self.language, {"context": self, **values}
        )
        response = HTMLResponse(with_prefix(text, self.settings.path_prefix), status)
        if self.cookies.get(csrf.TOKEN) is None:
            self.cookies.set(response, csrf.TOKEN, self.token)
        return response


def local_path(address: str | None) -> str:
    """Returns `address` if it stays on this site, or else `/`."""
    return address if address and _LOCAL_PATH.fullmatch(address) else "/"


def redirect(address: str) -> Response:
    return RedirectResponse(address, HTTPStatus.SEE_OTHER)


async def _current_request(request: Request) -> RequestContext:
    context: RequestContext = request.scope["context"]
    return context


CurrentRequest = Annotated[RequestContext, Depends(_current_request)]
