"""Finds the signatures that were added to a stored PDF, and the bytes that each one signs."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from pyhanko.pdf_utils.misc import PdfReadError
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.fields import MDPPerm, enumerate_sig_fields
from pyhanko.sign.validation.pdf_embedded import EmbeddedPdfSignature

from minutary.locales.messages import message
from minutary.signing import pages
from minutary.signing.cms import Signer, read_signers
from minutary.signing.pages import PAGES_CHANGED, Stamp
from minutary.signing.refusals import DAMAGED, refused

_END = b"%%EOF"


@dataclass(frozen=True)
class PdfSignature:
    signer: Signer
    content: bytes
    """What it signs: the file as it then was, less the signature itself."""
    claimed_time: datetime | None
    pages_covered: list[int]
    """The pages, from 1, on which its stamp lies over text."""


def is_pdf(content: bytes) -> bool:
    return content.startswith(b"%PDF-")


def hashes_of_revisions(content: bytes) -> Iterator[str]:
    """The SHA-256 of each beginning of the file that may once have been a whole PDF."""
    running, done = hashlib.sha256(), 0
    for end in re.finditer(re.escape(_END), content):
        for stop in range(end.end(), end.end() + len(b"\r\n") + 1):
            running.update(content[done:stop])
            done = stop
            yield running.hexdigest()


def added_signatures(stored: bytes, content: bytes) -> Iterator[PdfSignature]:
    """Refuses a PDF whose pages differ from the stored ones, now or when anyone signed it.

    `content` must begin with `stored`. Call it within `parsing`.
    """
    # A reader that finds no proper end rebuilds the file from whatever objects it sees.
    if not content.rstrip(b"\r\n\0 ").endswith(_END):
        raise refused(DAMAGED)
    original, final = pages.read_pdf(stored), pages.read_pdf(content)
    stamps = pages.require_same_pages(original, final)
    embedded = _embedded_signatures(final)
    over_text = pages.stamps_over_text(stored, content, stamps)
    signed = {bytes(each.pkcs7_content) for each in embedded}
    # Nobody answers for an unsigned field. Its /MK can give it a background, which hides text.
    unsigned = (each for each in stamps if each.signature not in signed)
    if any(not each.is_blank or (each in over_text and "/MK" in each.widget) for each in unsigned):
        raise refused(PAGES_CHANGED)
    for each in embedded:
        value = bytes(each.pkcs7_content)
        start, gap, rest, length = map(int, each.byte_range)
        only_itself = bytes.fromhex(content[gap + 1 : rest - 1].decode()) == value
        if start or not only_itself or not len(stored) < gap < rest < rest + length <= len(content):
            raise refused(DAMAGED)
        if rest + length < len(content):
            then = pages.require_same_pages(original, pages.read_pdf(content[: rest + length]))
            pairs = zip(_own(then, value), _own(stamps, value), strict=True)
            if not all(old.looks_like(new) for old, new in pairs):
                raise refused(PAGES_CHANGED)
        (signer,) = read_signers(value)
        covered = [stamp.page + 1 for stamp in _own(over_text, value)]
        signs = content[:gap] + content[rest : rest + length]
        yield PdfSignature(signer, signs, _claimed_time(each), covered)


def _claimed_time(signature: EmbeddedPdfSignature) -> datetime | None:
    """Some programs write a date that can't be read, which takes nothing from the signature."""
    try:
        return signature.self_reported_timestamp
    except PdfReadError:
        return None


def _embedded_signatures(reader: PdfFileReader) -> list[EmbeddedPdfSignature]:
    """The signatures in the order made, less the document's timestamps."""
    if len(reader.embedded_signatures) != len(list(enumerate_sig_fields(reader, True))):
        text = message(
            "signature.unknown_kind",
            "The PDF has a signature of a kind that Minutary doesn't take. Sign it as PAdES.",
        )
        raise refused(text)
    found: list[EmbeddedPdfSignature] = reader.embedded_regular_signatures
    if not found:
        raise refused(message("signature.none", "The PDF has no signature."))
    if any(each.docmdp_level is MDPPerm.NO_CHANGES for each in found[:-1]):
        text = message(
            "signature.locked",
            "An earlier signature in this PDF allows no more. Sign a fresh copy of the PDF.",
        )
        raise refused(text)
    return found


def _own(stamps: list[Stamp], signature: bytes) -> list[Stamp]:
    return [each for each in stamps if each.signature == signature]
