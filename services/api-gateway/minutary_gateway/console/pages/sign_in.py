"""Signing in, at the provider or with an API key, and signing out."""

from dataclasses import asdict

import structlog
from fastapi import Response

from minutary.locales.messages import message
from minutary_gateway.access import Caller, api_keys
from minutary_gateway.console.code_flow import CodeFlow, SignInAttempt, refusal_by_provider
from minutary_gateway.console.cookies import public_origin
from minutary_gateway.console.request_context import (
    CurrentRequest,
    RequestContext,
    own_path,
    redirect,
)
from minutary_gateway.console.route_guards import for_anyone
from minutary_gateway.console.sessions import SESSION
from minutary_gateway.rejection import not_found, unauthenticated

log = structlog.get_logger()

CALLBACK = "/sign-in/callback"
ATTEMPT_SECONDS = 15 * 60

router = for_anyone()


@router.get("/sign-in")
async def leave_for_the_provider(visit: CurrentRequest, back: str = "/") -> Response:
    attempt = SignInAttempt(own_path(back))
    response = redirect(await _flow(visit).address(attempt))
    cookie = _cookie_of(attempt.state)
    visit.cookies.set(
        response, cookie, visit.sessions.seal(cookie, asdict(attempt)), ATTEMPT_SECONDS
    )
    return response


@router.get(CALLBACK)
async def return_from_the_provider(
    visit: CurrentRequest,
    state: str = "",
    code: str | None = None,
    error: str | None = None,
    error_description: str | None = None,
) -> Response:
    flow, cookie = _flow(visit), _cookie_of(state)
    kept = visit.sessions.unseal(cookie, visit.cookies.get(cookie), ATTEMPT_SECONDS)
    if kept is None:
        raise unauthenticated(
            message(
                "console.sign_in.attempt_expired",
                "This sign-in took too long, or began in another browser.",
            )
        )
    if code is None:
        raise refusal_by_provider(error, error_description)
    attempt = SignInAttempt(**kept)
    claims = await flow.claims(attempt, code)
    caller = visit.sign_in.caller_of(claims)
    shown_as = str(claims.get("name") or claims.get("preferred_username") or caller.name)
    session = visit.sessions.of_person(caller, shown_as[:100])
    response = _signed_in(visit, caller, session, attempt.back_to)
    visit.cookies.drop(response, cookie)
    return response


@router.post("/sign-in")
async def sign_in_with_a_key(visit: CurrentRequest) -> Response:
    if visit.sign_in.provider:
        raise unauthenticated(
            message(
                "console.sign_in.keys_not_taken",
                "People sign in through the provider here. Keys are for services.",
            )
        )
    key_hash = api_keys.hash_of(visit.form.fields.get("key", "").strip())
    if not (holder := visit.sign_in.holder_of(key_hash)):
        raise unauthenticated(
            message("console.sign_in.unknown_key", "This is not one of the gateway's API keys.")
        )
    back = own_path(visit.form.fields.get("back"))
    return _signed_in(visit, holder, visit.sessions.of_key(key_hash), back)


@router.post("/sign-out")
async def sign_out(visit: CurrentRequest) -> Response:
    response = redirect("/")
    visit.cookies.drop(response, SESSION)
    return response


def _flow(visit: RequestContext) -> CodeFlow:
    provider, audience = visit.sign_in.provider, visit.sign_in.settings.oidc_audience
    if not (provider and audience):
        raise not_found(
            message("console.sign_in.no_provider", "This gateway has no OpenID Connect provider.")
        )
    return CodeFlow(provider, audience, visit.settings, public_origin(visit.request) + CALLBACK)


def _cookie_of(state: str) -> str:
    """Each attempt has its own, so that two tabs can sign in at once."""
    return f"sign-in-{state}"


def _signed_in(visit: RequestContext, caller: Caller, session: str, back: str) -> Response:
    log.info("signed in", user=caller.name)
    response = redirect(back)
    visit.cookies.set(response, SESSION, session)
    return response
