"""Pairs opening and closing tags, and checks that their nesting leaves the XML well-formed."""

import re
from typing import NamedTuple

from minutary.documents.templating.places import PlaceKind
from minutary.documents.templating.tags import Tag, TagError
from minutary.locales.messages import message

OPENERS = {"if", "for", "macro", "call", "filter", "with", "set", "block"}
FOLLOWERS = {"else", "elif"} | {f"end{opener}" for opener in OPENERS}
_ASSIGNMENT = re.compile(r"set\b[^|=]*=")
_REPLACED = {
    "": message("tag.scope_text", "text"),
    "p": message("tag.scope_paragraph", "a paragraph"),
    "tr": message("tag.scope_row", "a table row"),
    "tc": message("tag.scope_cell", "a table cell"),
}
_SHARED_PLACE = {
    "p": message(
        "tag.shares_paragraph",
        "this tag would vanish: its paragraph is replaced by another tag. Give each a "
        "place of its own",
    ),
    "tr": message(
        "tag.shares_row",
        "this tag would vanish: its table row is replaced by another tag. Give each a "
        "place of its own",
    ),
    "tc": message(
        "tag.shares_cell",
        "this tag would vanish: its table cell is replaced by another tag. Give each a "
        "place of its own",
    ),
}


class TagPair(NamedTuple):
    """The opening and closing tags of a condition, a loop or a macro."""

    opener: Tag
    closer: Tag

    @property
    def keyword(self) -> str:
        return self.opener.keyword


def paired(tags: list[Tag]) -> list[TagPair]:
    """Pairs the tags. Both must be at one depth, or what is between them would not be XML."""
    opened: list[Tag] = []
    pairs = []
    for tag in tags:
        if tag.scope and tag.place.content is not PlaceKind.TEXT:
            raise TagError(
                message(
                    "tag.outside_text", "a tag for a paragraph, a row or a cell works only in text"
                ),
                tag.near,
            )
        if tag.keyword in OPENERS and not _ASSIGNMENT.match(tag.code):
            opened.append(tag)
        elif tag.keyword in FOLLOWERS:
            _check_pair(opened[-1] if opened else None, tag)
            if tag.keyword.startswith("end"):
                pairs.append(TagPair(opened.pop(), tag))
        elif tag.keyword == "raw":
            raise TagError(
                message(
                    "tag.raw", "raw is not supported; write {{_{{ and }}_}} for literal braces"
                ),
                tag.near,
            )
    if opened:
        raise TagError(
            message("tag.no_end", "{keyword} has no end{keyword}", keyword=opened[-1].keyword),
            opened[-1].near,
        )
    return pairs


def _check_pair(opener: Tag | None, tag: Tag) -> None:
    if opener is None:
        reason = message(
            "tag.no_opener", "{keyword} comes with nothing open before it", keyword=tag.keyword
        )
        raise TagError(reason, tag.near)
    if mismatch := _mismatch(opener, tag):
        raise TagError(mismatch, tag.near)


def _mismatch(opener: Tag, tag: Tag) -> str:
    """Returns why `tag` can't continue or close `opener`, or nothing if it can."""
    names = {"opener": opener.keyword, "keyword": tag.keyword}
    if tag.keyword.startswith("end") and tag.keyword != f"end{opener.keyword}":
        return message("tag.wrong_end", "{keyword} stands where end{opener} is due", **names)
    in_text = opener.place.content is tag.place.content is PlaceKind.TEXT
    if not in_text and opener.place is not tag.place:
        return message(
            "tag.pair_apart",
            "{opener} and its {keyword} must be in the same link, field or label",
            **names,
        )
    if _depth(opener) == _depth(tag):
        return ""
    return message(
        "tag.pair_at_other_depth",
        "{opener} stands for {element}, so its {keyword} must be written {{%{scope} "
        "{keyword} %}}, with both inside a table or both outside",
        **names,
        element=_REPLACED[opener.scope],
        scope=opener.scope,
    )


def check_alone(tags: list[Tag]) -> None:
    """Refuses a tag in a paragraph, row or cell that another tag replaces: it would vanish."""
    holders = {tag.holder(tag.scope): tag for tag in tags if tag.scope}
    for tag in tags:
        own = tag.holder(tag.scope) if tag.scope else None
        for holder in tag.text.iterancestors():
            if holder in holders and holder is not own:
                raise TagError(_SHARED_PLACE[holders[holder].scope], tag.near)


def _depth(tag: Tag) -> list[object]:
    element = tag.holder(tag.scope) if tag.scope else tag.text
    return [tag.scope, *(ancestor.tag for ancestor in element.iterancestors())]
