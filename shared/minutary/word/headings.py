"""Demotes a draft's headings to below the heading that the draft stands under."""

import re
from dataclasses import replace

from minutary.word.fragment import Fragment

_LEVEL = re.compile(rb'(<w:outlineLvl w:val=")([0-8])(?=")')
_DEEPEST = 8


def has_draft_headings(fragment: Fragment) -> bool:
    own = (fragment.body, *(style.definition for style in fragment.styles.values()))
    found = fragment.is_draft and any(map(_LEVEL.search, own))
    return found or any(map(has_draft_headings, fragment.inserts))


def demote_headings(fragment: Fragment, levels: int) -> Fragment:
    def lower(xml: bytes) -> bytes:
        return _LEVEL.sub(lambda at: b"%s%d" % (at[1], min(int(at[2]) + levels, _DEEPEST)), xml)

    styles = {k: s._replace(definition=lower(s.definition)) for k, s in fragment.styles.items()}
    return replace(fragment, body=lower(fragment.body), styles=styles)
