"""Telling the console's own forms from those that another site makes a browser send."""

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


class ForeignForm(Rejection):
    def __init__(self, reason: str) -> None:
        super().__init__(HTTPStatus.FORBIDDEN, ErrorCode.FORBIDDEN, reason)


def token_for(request: Request) -> str:
    return Cookies(request).get(TOKEN) or secrets.token_urlsafe(32)


async def own_form(request: Request) -> PostedForm:
    _require_own_origin(request)
    form, expected = await PostedForm.of(request), Cookies(request).get(TOKEN)
    sent = form.fields.get(TOKEN, "")
    if not expected or not secrets.compare_digest(sent.encode(), expected.encode()):
        raise ForeignForm(
            message("console.form.wrong_token", "The form's token is not this browser's.")
        )
    return form


def _require_own_origin(request: Request) -> None:
    """Browsers send Sec-Fetch-Site only over TLS and to localhost; elsewhere Origin tells."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site is not None:
        own = site == "same-origin"
    else:
        own = origin is None or origin.lower() == public_origin(request)
    if not own:
        raise ForeignForm(
            message("console.form.other_site", "The form was sent from a page of another site.")
        )
