"""The person or service that makes a request, with their rights."""

from dataclasses import dataclass

from minutary.locales.messages import followed_by, message
from minutary_gateway.rejection import forbidden


@dataclass(frozen=True, slots=True)
class Caller:
    name: str
    committees: frozenset[str] | None
    """The committee types that they may work with; None for all."""
    admin: bool = False
    """Whether they see everyone's tasks even when task ownership is strict."""
    no_rights_reason: str | None = None
    """Why their token gives them no committee, if it gives none."""

    def may(self, committee_type: str | None) -> bool:
        return self.committees is None or committee_type in self.committees

    def require(self, committee_type: str | None) -> None:
        if not self.may(committee_type):
            self.require_any()
            raise forbidden(
                message(
                    "access.no_right",
                    "You have no right to this committee. Ask your administrator for it.",
                )
            )

    def require_any(self) -> None:
        if self.committees == frozenset():
            refusal = message(
                "access.no_rights",
                "You have no right to any committee. Ask your administrator for one.",
            )
            raise forbidden(followed_by(refusal, self.no_rights_reason))


# With no sign-in configured, whoever reaches the gateway is on its own machine.
LOCAL_CALLER = Caller("local", committees=None, admin=True)
