"""Routes that sign in, at the provider or with an API key, and sign out."""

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
    local_path,
    redirect,
)
from minutary_gateway.console.route_guards import public_router
from minutary_gateway.console.sessions import SESSION
from minutary_gateway.rejection import not_found, unauthenticated

log = structlog.get_logger()

CALLBACK = "/sign-in/callback"
ATTEMPT_SECONDS = 15 * 60

router = public_router()


@router.get("/sign-in")
async def start_sign_in(context: CurrentRequest, back: str = "/") -> Response:
    attempt = SignInAttempt(local_path(back))
    response = redirect(await _flow(context).authorization_url(attempt))
    cookie = _attempt_cookie(attempt.state)
    context.cookies.set(
        response, cookie, context.sessions.seal(cookie, asdict(attempt)), ATTEMPT_SECONDS
    )
    return response


@router.get(CALLBACK)
async def finish_sign_in(
    context: CurrentRequest,
    state: str = "",
    code: str | None = None,
    error: str | None = None,
    error_description: str | None = None,
) -> Response:
    flow, cookie = _flow(context), _attempt_cookie(state)
    kept = context.sessions.unseal(cookie, context.cookies.get(cookie), ATTEMPT_SECONDS)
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
    caller = context.sign_in.caller_of(claims)
    display_name = str(claims.get("name") or claims.get("preferred_username") or caller.name)
    session = context.sessions.cookie_for_person(caller, display_name[:100])
    response = _start_session(context, caller, session, attempt.back_to)
    context.cookies.drop(response, cookie)
    return response


@router.post("/sign-in")
async def sign_in_with_a_key(context: CurrentRequest) -> Response:
    if context.sign_in.provider:
        raise unauthenticated(
            message(
                "console.sign_in.keys_not_taken",
                "People sign in through the provider here. Keys are for services.",
            )
        )
    key_hash = api_keys.hash_of(context.form.fields.get("key", "").strip())
    if not (holder := context.sign_in.holder_of(key_hash)):
        raise unauthenticated(
            message("console.sign_in.unknown_key", "This is not one of the gateway's API keys.")
        )
    back = local_path(context.form.fields.get("back"))
    return _start_session(context, holder, context.sessions.cookie_for_key(key_hash), back)


@router.post("/sign-out")
async def sign_out(context: CurrentRequest) -> Response:
    if context.session:
        await context.sessions.end(context.session)
        log.info("signed out")
    response = redirect("/")
    context.cookies.drop(response, SESSION)
    return response


def _flow(context: RequestContext) -> CodeFlow:
    provider, audience = context.sign_in.provider, context.sign_in.settings.oidc_audience
    if not (provider and audience):
        raise not_found(
            message("console.sign_in.no_provider", "This gateway has no OpenID Connect provider.")
        )
    callback = public_origin(context.request) + context.settings.path_prefix + CALLBACK
    return CodeFlow(provider, audience, context.settings, callback)


def _attempt_cookie(state: str) -> str:
    """Names a cookie for each attempt, so that two tabs can sign in at once."""
    return f"sign-in-{state}"


def _start_session(context: RequestContext, caller: Caller, session: str, back: str) -> Response:
    log.info("signed in", user=caller.name)
    response = redirect(back)
    context.cookies.set(response, SESSION, session)
    return response
