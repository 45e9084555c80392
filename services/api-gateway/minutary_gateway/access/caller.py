"""The person or service that makes a request, with their rights."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from minutary.locales.messages import followed_by, message
from minutary_gateway.rejection import Rejection, forbidden

READ = ":read"
"""After a committee type, it makes a reader of that type."""


@dataclass(frozen=True, slots=True)
class Caller:
    name: str
    committees: frozenset[str] | None
    """The committee types that they may work with; None for all."""
    admin: bool = False
    """Whether they see everyone's tasks even when task ownership is strict."""
    no_rights_reason: str | None = None
    """Why their token gives them no committee, if it gives none."""
    read_only: frozenset[str] = frozenset()
    """The further types of which they see the finalized versions, and change nothing."""

    @classmethod
    def with_entries(
        cls, name: str, entries: Collection[str], no_rights_reason: str | None = None
    ) -> Self:
        """A caller with the rights that entries such as `credit` and `audit:read` give."""
        full = frozenset(entry for entry in entries if not entry.endswith(READ))
        read = frozenset(entry.removesuffix(READ) for entry in entries)
        return cls(name, full, no_rights_reason=no_rights_reason, read_only=read - full)

    @property
    def readable(self) -> frozenset[str] | None:
        """The types whose finalized versions they may see; None for all."""
        return None if self.committees is None else self.committees | self.read_only

    @property
    def only_reads(self) -> bool:
        """Whether their every right is a reader's."""
        return bool(self.read_only and not self.committees)

    def may(self, committee_type: str | None) -> bool:
        return self.committees is None or committee_type in self.committees

    def may_read(self, committee_type: str | None) -> bool:
        return self.may(committee_type) or committee_type in self.read_only

    def require(self, committee_type: str | None, *, finalized: bool = False) -> None:
        """Checks the right to a type. Reading what is `finalized` needs only a reader's."""
        if self.may(committee_type) or (finalized and self.may_read(committee_type)):
            return
        if committee_type in self.read_only:
            raise _only_a_reader()
        if not self.read_only:
            self.require_any()
        raise forbidden(
            message(
                "access.no_right",
                "You have no right to this committee. Ask your administrator for it.",
            )
        )

    def require_any(self) -> None:
        """Checks that they may work with some committee."""
        self.refuse_reader()
        if self.committees == frozenset():
            refusal = message(
                "access.no_rights",
                "You have no right to any committee. Ask your administrator for one.",
            )
            raise forbidden(followed_by(refusal, self.no_rights_reason))

    def refuse_reader(self) -> None:
        if self.only_reads:
            raise _only_a_reader()


def _only_a_reader() -> Rejection:
    return forbidden(
        message(
            "access.reader",
            "You may only read finalized protocols here. Ask your administrator for more.",
        )
    )


# With no sign-in configured, whoever reaches the gateway is on its own machine.
LOCAL_CALLER = Caller("local", committees=None, admin=True)
