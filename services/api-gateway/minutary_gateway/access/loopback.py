"""Keeps a gateway with no sign-in from serving other machines and other sites' pages."""

import ipaddress
import re

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary_gateway.access.settings import AccessSettings
from minutary_gateway.rejection import forbidden

_HOST_HEADER = re.compile(r"(?:\[([^\]]+)\]|([^:]+))(?::\d+)?")


def require_safe_host(host: str, settings: AccessSettings | None = None) -> None:
    """Refuses to listen on anything but loopback while there is no sign-in."""
    if not (settings or AccessSettings()).has_sign_in and not _is_loopback(host):
        raise Refusal(
            ErrorCode.FORBIDDEN,
            message(
                "access.not_loopback",
                "With no sign-in the gateway listens on loopback only, not on {host}. "
                "Set MINUTARY_OIDC_ISSUER and MINUTARY_OIDC_AUDIENCE, or MINUTARY_API_KEYS.",
                host=host or message("access.all_addresses", "all"),
            ),
        )


def require_local_request(host: str, origin: str | None) -> None:
    """Refuses a foreign Host (DNS rebinding) and a foreign Origin (another site's page)."""
    name = _HOST_HEADER.fullmatch(host)
    if not name or not _is_loopback(name[1] or name[2]):
        raise forbidden(
            message(
                "access.foreign_host",
                "With no sign-in, the gateway answers only at localhost or 127.0.0.1.",
            )
        )
    if origin is not None and origin.lower() != f"http://{host.lower()}":
        raise forbidden(
            message(
                "access.foreign_origin",
                "With no sign-in, the gateway answers no page of another site.",
            )
        )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
