"""Who is signed in. A session is a signed cookie, so any gateway can read it and none stores it."""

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
LONGEST_COOKIE = 4000  # Browsers drop a longer one without a word.


@dataclass(frozen=True)
class Session:
    caller: Caller
    shown_as: str | None
    """None where there is no sign-in."""


class Sessions:
    def __init__(self, settings: ConsoleSettings, sign_in: SignIn) -> None:
        given = settings.session_secret
        self._signer = URLSafeTimedSerializer(
            given.get_secret_value() if given else secrets.token_bytes(32),
            signer_kwargs={"digest_method": hashlib.sha256},
        )
        self._seconds = settings.session_seconds
        self._sign_in = sign_in

    def of_person(self, caller: Caller, shown_as: str) -> str:
        committees = None if caller.committees is None else sorted(caller.committees)
        rights = {"name": caller.name, "committees": committees, "admin": caller.admin}
        why: dict[str, Any] = {"why": caller.no_rights_reason}
        if isinstance(reason := caller.no_rights_reason, Message):
            why |= {"whyId": reason.id, "whyParams": reason.params}
        cookie = self.seal(SESSION, rights | why | {"shownAs": shown_as})
        if len(cookie) > LONGEST_COOKIE:
            raise unauthenticated(
                message(
                    "console.sign_in.too_many_committees",
                    "Your token lists more committee types than a cookie can hold.",
                )
            )
        return cookie

    def of_key(self, key_hash: str) -> str:
        """It holds no rights of its own, so that dropping the key ends the session."""
        return self.seal(SESSION, {"keyHash": key_hash})

    def read(self, cookie: str | None) -> Session | None:
        if not self._sign_in.settings.has_sign_in:
            return Session(LOCAL_CALLER, None)
        kept = self.unseal(SESSION, cookie, self._seconds) or {}
        match kept:
            case {"keyHash": key_hash} if holder := self._sign_in.holder_of(key_hash):
                return Session(holder, holder.name)
            case {"name": name, "committees": listed, "admin": admin, "shownAs": shown_as}:
                committees = None if listed is None else frozenset(listed)
                if why := kept.get("why"):
                    why = Message(why, kept.get("whyId"), kept.get("whyParams", {}))
                return Session(Caller(name, committees, admin, why), shown_as)
        return None

    def seal(self, purpose: str, content: dict[str, Any]) -> str:
        return self._signer.dumps(content, salt=purpose)

    def unseal(self, purpose: str, sealed: str | None, seconds: int) -> dict[str, Any] | None:
        """None if it is missing, forged, too old, or was sealed for another purpose."""
        try:
            content: dict[str, Any] = self._signer.loads(sealed or "", seconds, salt=purpose)
        except BadData:
            return None
        return content
