"""Prints who has signed what, for `sign` and `verify`."""

from collections.abc import Iterable

from minutary.locales.messages import message
from minutary.signature import Signature, SignatureStatus
from minutary_cli.terminal import say, translated

_STATUSES = {
    SignatureStatus.VALID: message("signature.status.valid", "valid"),
    SignatureStatus.UNTRUSTED: message("signature.status.untrusted", "untrusted"),
    SignatureStatus.UNCHECKED: message("signature.status.unchecked", "unchecked"),
}


def print_signatures(signatures: Iterable[Signature]) -> None:
    for each in signatures:
        status: str = _STATUSES[each.status]
        if each.status is SignatureStatus.VALID and not each.revocation_checked:
            status = message("signature.status.valid_offline", "valid (revocation not looked up)")
        say(f"{each.document or '?'}: {each.signer}, {translated(status)}, {each.file}")
        for note in each.notes:
            say(f"  {translated(note.message)}")
