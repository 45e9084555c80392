"""Makes and checks API keys. The gateway holds only hashes, as `name:sha256:committees`."""

import hashlib
import re
import secrets
from collections.abc import Collection

from minutary.locales.messages import message
from minutary_gateway.access.caller import READ, Caller

PREFIX = "minutary_"
ADMIN = "*"
NAME_PREFIX = "api-key:"
_NAME = r"[\w.@-]{1,100}"
_TYPE = rf"\w[\w .-]*(?:{READ})?"
_ENTRY = re.compile(rf"({_NAME}):([0-9a-f]{{64}}): *(\*|{_TYPE}(?:, *{_TYPE})*)")


def new_key(name: str, committees: Collection[str]) -> tuple[str, str]:
    """Returns a new key for a service, and the entry that the gateway is to be given."""
    if not re.fullmatch(_NAME, name):
        raise ValueError(
            message("access.bad_key_name", "A key's name is up to 100 letters, digits and . @ - _")
        )
    if list(committees) != [ADMIN] and not all(re.fullmatch(_TYPE, type_) for type_ in committees):
        raise ValueError(
            message(
                "access.bad_committee_type", "A committee type is made of letters, digits, - and _"
            )
        )
    key = PREFIX + secrets.token_urlsafe(32)
    return key, f"{name}:{hash_of(key)}:{','.join(committees)}"


def hash_of(key: str) -> str:
    # A key is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(key.encode()).hexdigest()


def callers_by_hash(entries: str) -> dict[str, Caller]:
    lines = (line for line in entries.splitlines() if not line.lstrip().startswith("#"))
    listed = [entry.strip() for line in lines for entry in line.split(";") if entry.strip()]
    return dict(_read(entry, place) for place, entry in enumerate(listed, 1))


def _read(entry: str, place: int) -> tuple[str, Caller]:
    if not (parts := _ENTRY.fullmatch(entry)):
        raise ValueError(
            f"entry {place} is not name:sha256:committees; `minutary api-key` makes one"
        )
    name, hashed, listed = parts.groups()
    if listed == ADMIN:
        return hashed, Caller(NAME_PREFIX + name, None, admin=True)
    entries = [entry.strip() for entry in listed.split(",")]
    return hashed, Caller.with_entries(NAME_PREFIX + name, entries)
