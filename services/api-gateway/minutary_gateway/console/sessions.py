"""Keeps who is signed in in a signed cookie, which any gateway can read and none stores."""

import hashlib
import secrets
from dataclasses import dataclass
from typing import Any

from itsdangerous import BadData, URLSafeTimedSerializer

from minutary.locales.messages import Message, message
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


class Sessions:
    def __init__(self, settings: ConsoleSettings, sign_in: SignIn) -> None:
        given = settings.session_secret
        self._signer = URLSafeTimedSerializer(
            given.get_secret_value() if given else secrets.token_bytes(32),
            signer_kwargs={"digest_method": hashlib.sha256},
        )
        self._seconds = settings.session_seconds
        self._sign_in = sign_in

    def cookie_for_person(self, caller: Caller, display_name: str) -> str:
        committees = None if caller.committees is None else sorted(caller.committees)
        rights = {"name": caller.name, "committees": committees, "admin": caller.admin}
        rights["reads"] = sorted(caller.read_only)
        why: dict[str, Any] = {"why": caller.no_rights_reason}
        if isinstance(reason := caller.no_rights_reason, Message):
            why |= {"whyId": reason.id, "whyParams": reason.params}
        cookie = self.seal(SESSION, rights | why | {"shownAs": display_name})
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
        return self.seal(SESSION, {"keyHash": key_hash})

    def read(self, cookie: str | None) -> Session | None:
        if not self._sign_in.settings.has_sign_in:
            return Session(LOCAL_CALLER, None)
        kept = self.unseal(SESSION, cookie, self._seconds) or {}
        match kept:
            case {"keyHash": key_hash} if holder := self._sign_in.holder_of(key_hash):
                return Session(holder, holder.name)
            case {"name": name, "committees": listed, "admin": admin, "shownAs": display_name}:
                committees = None if listed is None else frozenset(listed)
                if why := kept.get("why"):
                    why = Message(why, kept.get("whyId"), kept.get("whyParams", {}))
                read_only = frozenset(kept.get("reads", ()))
                return Session(Caller(name, committees, admin, why, read_only), display_name)
        return None

    def seal(self, purpose: str, content: dict[str, Any]) -> str:
        return self._signer.dumps(content, salt=purpose)

    def unseal(self, purpose: str, sealed: str | None, seconds: int) -> dict[str, Any] | None:
        """Returns the content, unless it is missing, forged, too old or for another purpose."""
        try:
            content: dict[str, Any] = self._signer.loads(sealed or "", seconds, salt=purpose)
        except BadData:
            return None
        return content
