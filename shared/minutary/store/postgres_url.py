"""Reads a libpq connection URL. Each parameter is either honoured or refused by name.

asyncpg reads only some of libpq's parameters, and sends the rest to the server as settings.
"""

import os
import re
import socket
import ssl
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message

CONNECT_SECONDS = 5
MALFORMED = message(
    "postgres.url_malformed",
    "MINUTARY_DATABASE_URL must read postgresql://user:password@host:port/name, "
    "with any / ? # @ in the password percent-encoded.",
)

# What asyncpg can't be told to do, and the values that ask for no more than it does anyway.
_FIXED = {
    "channel_binding": ("prefer", "disable"),
    "client_encoding": ("UTF8", "utf8", "UTF-8", "utf-8", "auto"),
    "gssdelegation": ("0",),
    "gssencmode": ("prefer", "disable"),
    "load_balance_hosts": ("disable",),
    "max_protocol_version": ("3.0", "3.2", "latest"),
    "min_protocol_version": ("3.0",),
    "replication": ("0", "false", "off", "no"),
    "sslcertmode": ("allow",),
    "sslcompression": ("0",),
    "sslsni": ("1",),
    "target_session_attrs": ("read-write", "primary", "any"),
}
_UNSUPPORTED = (
    "hostaddr",
    "oauth_client_id",
    "oauth_client_secret",
    "oauth_issuer",
    "oauth_scope",
    "require_auth",
    "requirepeer",
    "requiressl",
    "scram_client_key",
    "scram_server_key",
    "sslcrldir",
    "sslkeylogfile",
)
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_ARGUMENTS = {"user": "user", "password": "password", "dbname": "database"}
_TCP_OPTIONS = {
    "keepalives_idle": "TCP_KEEPIDLE",
    "keepalives_interval": "TCP_KEEPINTVL",
    "keepalives_count": "TCP_KEEPCNT",
    "tcp_user_timeout": "TCP_USER_TIMEOUT",
}
_HOST = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>[^:@]*))(?::(?P<port>\d*))?")


class Host(NamedTuple):
    """What is None is left to the PG* variables, the service file and the defaults."""

    name: str | None
    port: int | None


@dataclass(frozen=True, repr=False)
class PostgresUrl:
    hosts: list[Host]
    arguments: dict[str, Any]
    """For `asyncpg.connect`, beside the host."""
    connect_seconds: int | None
    """For each host. None is for ever."""
    socket_options: list[tuple[int, int, int]]
    application_name: str


def read_url(url: str) -> PostgresUrl:
    try:
        parts = urlsplit(url.replace("+asyncpg://", "://", 1))
        given = dict(parse_qsl(parts.query, strict_parsing=True))
        credentials, at, addresses = parts.netloc.rpartition("@")
        hosts = _hosts(given.pop("host", addresses), given.pop("port", None))
    except ValueError:  # Its message may quote the password.
        raise bad_url(MALFORMED) from None
    if parts.scheme not in ("postgresql", "postgres") or "@" in credentials:
        raise bad_url(MALFORMED)

    _take_fixed(given)
    _resolve_tls(given)
    given.pop("fallback_application_name", None)  # It is for programs that give no name.
    application_name = given.pop("application_name", "")
    connect_seconds = _take_number(given, "connect_timeout", CONNECT_SECONDS)
    socket_options = _take_socket_options(given)
    arguments = {ours: given.pop(name) for name, ours in _ARGUMENTS.items() if name in given}
    arguments["dsn"] = f"postgresql://{credentials}{at}{parts.path}?{urlencode(given)}"
    return PostgresUrl(hosts, arguments, connect_seconds or None, socket_options, application_name)


def bad_url(text: str) -> Refusal:
    return Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, text)


def _hosts(addresses: str, ports: str | None) -> list[Host]:
    hosts = [_host(address) for address in addresses.split(",")]
    if ports is None:
        return hosts
    numbers = [_port(port) for port in ports.split(",")]
    numbers *= len(hosts) if len(numbers) == 1 else 1
    return [Host(host.name, port) for host, port in zip(hosts, numbers, strict=True)]


def _host(address: str) -> Host:
    if not (found := _HOST.fullmatch(address)):
        raise ValueError
    return Host(unquote(found["ipv6"] or found["name"]) or None, _port(found["port"]))


def _port(text: str | None) -> int | None:
    if text and not 0 < int(text) < 65536:
        raise ValueError
    return int(text) if text else None


def _take_fixed(given: dict[str, str]) -> None:
    for name in _UNSUPPORTED:
        if name in given:
            text = message(
                "postgres.unsupported_parameter",
                "Minutary doesn't support `{name}` in MINUTARY_DATABASE_URL.",
                name=name,
            )
            raise bad_url(text)
    for name, allowed in _FIXED.items():
        if (value := given.pop(name, allowed[0])) not in allowed:
            text = message(
                "postgres.unsupported_value",
                "Minutary doesn't support `{name}={value}` in MINUTARY_DATABASE_URL. "
                "Leave it out, or write `{name}={allowed}`.",
                name=name,
                value=value,
                allowed=allowed[0],
            )
            raise bad_url(text)


def _resolve_tls(given: dict[str, str]) -> None:
    if given.get("ssl") == "true":  # JDBC's spelling, which libpq takes too.
        del given["ssl"]
        given.setdefault("sslmode", "require")
    if given.get("sslrootcert") == "system":
        # Anyone can get a certificate from a public authority, so the name must be checked.
        if given.setdefault("sslmode", "verify-full") != "verify-full":
            text = message(
                "postgres.needs_verify_full",
                "`sslrootcert=system` in MINUTARY_DATABASE_URL needs `sslmode=verify-full`.",
            )
            raise bad_url(text)
        paths = ssl.get_default_verify_paths()
        given["sslrootcert"] = paths.cafile or paths.openssl_cafile
    if given.get("sslmode") in ("disable", "allow", "prefer"):
        return  # These check no certificate, and libpq lets their files be missing.
    for name in _FILES:
        if name in given and not os.access(given[name], os.R_OK):
            text = message(
                "postgres.file_unreadable",
                "`{name}` in MINUTARY_DATABASE_URL leads to {file}, which can't be read.",
                name=name,
                file=given[name],
            )
            raise bad_url(text)


def _take_socket_options(given: dict[str, str]) -> list[tuple[int, int, int]]:
    options = [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, _take_number(given, "keepalives", 1))]
    for name, option in _TCP_OPTIONS.items():
        if value := _take_number(given, name, 0):  # 0 asks for the system's default.
            if not hasattr(socket, option):
                text = message(
                    "postgres.unsupported_here",
                    "This system doesn't support `{name}` in MINUTARY_DATABASE_URL.",
                    name=name,
                )
                raise bad_url(text)
            options.append((socket.IPPROTO_TCP, getattr(socket, option), value))
            _require_in_range(name, options[-1])
    return options


def _require_in_range(name: str, option: tuple[int, int, int]) -> None:
    with socket.socket() as trial:
        try:
            trial.setsockopt(*option)
        except OSError:
            text = message(
                "postgres.value_too_large",
                "`{name}` in MINUTARY_DATABASE_URL is too large.",
                name=name,
            )
            raise bad_url(text) from None


def _take_number(given: dict[str, str], name: str, default: int) -> int:
    text = given.pop(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", text):
        text = message(
            "postgres.not_a_number",
            "`{name}` in MINUTARY_DATABASE_URL must be a whole number, 0 or more.",
            name=name,
        )
        raise bad_url(text)
    return int(text)
