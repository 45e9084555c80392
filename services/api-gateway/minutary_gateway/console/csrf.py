"""Rejects forms that another site makes a browser send (cross-site request forgery)."""

import secrets
from http import HTTPStatus

from fastapi import Request

from minutary.errors import ErrorCode
from minutary.locales.messages import message
from minutary_gateway.console.cookies import Cookies, public_origin
from minutary_gateway.console.forms import PostedForm
from minutary_gateway.rejection import Rejection

# The token has a cookie of its own, so a form outlives a restart and a second sign-in.
TOKEN = "token"


class CsrfRejection(Rejection):
    def __init__(self, reason: str) -> None:
        super().__init__(HTTPStatus.FORBIDDEN, ErrorCode.FORBIDDEN, reason)


def token_for(request: Request) -> str:
    return Cookies(request).get(TOKEN) or secrets.token_urlsafe(32)


async def verified_form(request: Request) -> PostedForm:
    """Reads the form's fields, and checks its origin and its token."""
    _require_same_origin(request)
    form, expected = await PostedForm.read(request), Cookies(request).get(TOKEN)
    sent = form.fields.get(TOKEN, "")
    if not expected or not secrets.compare_digest(sent.encode(), expected.encode()):
        raise CsrfRejection(
            message("console.form.wrong_token", "The form's token is not this browser's.")
        )
    return form


def _require_same_origin(request: Request) -> None:
    """Browsers send Sec-Fetch-Site only over TLS and to localhost; elsewhere Origin tells."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site is not None:
        own = site == "same-origin"
    else:
        own = origin is None or origin.lower() == public_origin(request)
    if not own:
        raise CsrfRejection(
            message("console.form.other_site", "The form was sent from a page of another site.")
        )
