"""Keeps a template's РЕШИЛИ or RESOLVED from being printed above the decision's own."""

import re
from collections.abc import Iterable
from functools import lru_cache

from minutary.documents.cutting import phrases
from minutary.word import slot

_PARAGRAPH = re.compile(r"<w:p(?: [^>]*)?(?<!/)>[^<]*+(?:<(?!w:p[ >]|/w:p>)[^<]*+)*+</w:p>")
_TAG = re.compile(r"<[^>]*>")
_LABEL_WORD = re.compile(r"решил|постановил|resolved", re.IGNORECASE)


@lru_cache(maxsize=8)
def prints_label(body: str) -> bool:
    """Whether a template's body has РЕШИЛИ, RESOLVED or the like anywhere."""
    return bool(_LABEL_WORD.search(_TAG.sub("", body).replace(" ", "")))


def without_repeated_label(body: str, self_labelled: Iterable[str]) -> str:
    """Removes each label that stands just above a decision that begins with one.

    `self_labelled` names the slots whose drafts begin "RESOLVED, that".
    """
    slots = tuple(map(slot, self_labelled))

    def unless_repeated(paragraph: re.Match[str]) -> str:
        if not phrases.LABEL.fullmatch(_TAG.sub("", paragraph[0])) or "<w:sectPr" in paragraph[0]:
            return paragraph[0]
        below = _PARAGRAPH.match(body, paragraph.end())
        typed = _TAG.sub("", below[0]) if below else ""
        repeated = phrases.RESOLVING_CLAUSE.match(typed) or phrases.LABEL.match(typed)
        return "" if repeated or body.startswith(slots, paragraph.end()) else paragraph[0]

    return _PARAGRAPH.sub(unless_repeated, body)
