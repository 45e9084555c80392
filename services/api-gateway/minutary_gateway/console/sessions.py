"""Keeps who is signed in in a signed cookie, which any gateway can read.

Only the sessions that were signed out of are stored, so that a copy of the cookie stops working.
"""

import datetime as dt
import hashlib
import json
import secrets
from dataclasses import dataclass
from typing import Any

from itsdangerous import BadData, URLSafeTimedSerializer

from minutary.locales.messages import Message, message
from minutary.runtime import clock
from minutary.store import ended_sessions
from minutary.store.database import Database
from minutary.stored_file import digest
from minutary_gateway.access import LOCAL_CALLER, Caller, SignIn
from minutary_gateway.console.settings import ConsoleSettings
from minutary_gateway.rejection import unauthenticated

SESSION = "session"
MAX_COOKIE_LENGTH = 4000  # Browsers drop a longer one without a word.


@dataclass(frozen=True)
class Session:
    caller: Caller
    display_name: str | None
    """None if the gateway has no sign-in."""
    id: str | None = None


class Sessions:
    def __init__(self, settings: ConsoleSettings, sign_in: SignIn, database: Database) -> None:
        given = settings.session_secret
        self._signer = URLSafeTimedSerializer(
            given.get_secret_value() if given else secrets.token_bytes(32),
            signer_kwargs={"digest_method": hashlib.sha256},
        )
        self._seconds = settings.session_seconds
        self._sign_in, self._database = sign_in, database

    def cookie_for_person(self, caller: Caller, display_name: str) -> str:
        committees = None if caller.committees is None else sorted(caller.committees)
        rights = {"name": caller.name, "committees": committees, "admin": caller.admin}
        rights["reads"] = sorted(caller.read_only)
        why: dict[str, Any] = {"why": caller.no_rights_reason}
        if isinstance(reason := caller.no_rights_reason, Message):
            why |= {"whyId": reason.id, "whyParams": reason.params}
        cookie = self.seal(SESSION, rights | why | {"shownAs": display_name, "nonce": _nonce()})
        if len(cookie) > MAX_COOKIE_LENGTH:
            raise unauthenticated(
                message(
                    "console.sign_in.too_many_committees",
                    "Your token lists more committee types than a cookie can hold.",
                )
            )
        return cookie

    def cookie_for_key(self, key_hash: str) -> str:
        """Stores only the key's hash, so that removing the key ends the session."""
        return self.seal(SESSION, {"keyHash": key_hash, "nonce": _nonce()})

    def read(self, cookie: str | None) -> Session | None:
        if not self._sign_in.settings.has_sign_in:
            return Session(LOCAL_CALLER, None)
        kept = self.unseal(SESSION, cookie, self._seconds) or {}
        # Not the cookie's own hash: base64 can spell one signature in several ways.
        session_id = digest(json.dumps(kept).encode())
        match kept:
            case {"keyHash": key_hash} if holder := self._sign_in.holder_of(key_hash):
                return Session(holder, holder.name, session_id)
            case {"name": name, "committees": listed, "admin": admin, "shownAs": display_name}:
                committees = None if listed is None else frozenset(listed)
                if why := kept.get("why"):
                    why = Message(why, kept.get("whyId"), kept.get("whyParams", {}))
                read_only = frozenset(kept.get("reads", ()))
                caller = Caller(name, committees, admin, why, read_only)
                return Session(caller, display_name, session_id)
        return None

    async def end(self, session: Session) -> None:
        """Ends a session on every gateway."""
        if session.id:
            expires_at = clock.now() + dt.timedelta(seconds=self._seconds)
            async with self._database.begin() as tx:
                await ended_sessions.add(tx, session.id, expires_at)

    async def has_ended(self, session: Session) -> bool:
        if session.id is None:
            return False
        async with self._database.read_only() as tx:
            return await ended_sessions.has(tx, session.id)

    def seal(self, purpose: str, content: dict[str, Any]) -> str:
        return self._signer.dumps(content, salt=purpose)

    def unseal(self, purpose: str, sealed: str | None, seconds: int) -> dict[str, Any] | None:
        """Returns the content, unless it is missing, forged, too old or for another purpose."""
        try:
            content: dict[str, Any] = self._signer.loads(sealed or "", seconds, salt=purpose)
        except BadData:
            return None
        return content


def _nonce() -> str:
    """Tells one person's sessions apart, so that ending one leaves the others."""
    return secrets.token_urlsafe(9)
