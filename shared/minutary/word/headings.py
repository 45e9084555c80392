"""Demotes headings: a draft's below its question's, and a question's below its section's."""

import re
from dataclasses import replace

from minutary.word.fragment import Fragment, Style

_LEVEL = re.compile(rb'(<w:outlineLvl w:val=")([0-8])(?=")')
_BUILT_IN_HEADING = re.compile("heading ([1-8])", re.IGNORECASE)
_DEEPEST = 8


def has_draft_headings(fragment: Fragment) -> bool:
    own = (fragment.body, *(style.definition for style in fragment.styles.values()))
    found = fragment.is_draft and any(b"outlineLvl" in xml and _LEVEL.search(xml) for xml in own)
    return found or any(map(has_draft_headings, fragment.inserts))


def demote_headings(fragment: Fragment, levels: int) -> Fragment:
    def lower(xml: bytes) -> bytes:
        return _LEVEL.sub(lambda at: b"%s%d" % (at[1], min(int(at[2]) + levels, _DEEPEST)), xml)

    styles = {k: s._replace(definition=lower(s.definition)) for k, s in fragment.styles.items()}
    return replace(fragment, body=lower(fragment.body), styles=styles)


def one_level_down(block: Fragment) -> Fragment:
    """A block with its own headings, and so its drafts', one level lower.

    Word takes the level of a style such as Heading 1 from its name, so those are renamed too.
    """

    def renamed(style: Style) -> Style:
        found = _BUILT_IN_HEADING.fullmatch(style.name)
        return style._replace(name=f"heading {int(found[1]) + 1}") if found else style

    lowered = demote_headings(block, 1)
    return replace(
        lowered,
        styles={key: renamed(style) for key, style in lowered.styles.items()},
        places=[place._replace(heading_level=place.heading_level + 1) for place in block.places],
    )
