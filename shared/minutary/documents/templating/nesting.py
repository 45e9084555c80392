"""Where a tag may stand, so that whatever the template prints is still XML."""

import re
from typing import NamedTuple

from minutary.documents.templating.places import Content
from minutary.documents.templating.tags import Tag, TagError

OPENERS = {"if", "for", "macro", "call", "filter", "with", "set", "block"}
FOLLOWERS = {"else", "elif"} | {f"end{opener}" for opener in OPENERS}
SCOPES = {"p": "paragraph", "tr": "table row", "tc": "table cell"}
_ASSIGNMENT = re.compile(r"set\b[^|=]*=")


class Block(NamedTuple):
    """A condition, a loop or a macro."""

    opener: Tag
    closer: Tag

    @property
    def keyword(self) -> str:
        return self.opener.keyword


def paired(tags: list[Tag]) -> list[Block]:
    """A block must open and close at the same depth, or what it repeats would not be XML."""
    opened: list[Tag] = []
    blocks = []
    for tag in tags:
        if tag.scope and tag.place.content is not Content.TEXT:
            raise TagError("a tag for a paragraph, a row or a cell works only in text", tag.near)
        if tag.keyword in OPENERS and not _ASSIGNMENT.match(tag.code):
            opened.append(tag)
        elif tag.keyword in FOLLOWERS:
            _check_pair(opened[-1] if opened else None, tag)
            if tag.keyword.startswith("end"):
                blocks.append(Block(opened.pop(), tag))
        elif tag.keyword == "raw":
            raise TagError("raw is not supported; write {_{ and }_} for literal braces", tag.near)
    if opened:
        raise TagError(f"{opened[-1].keyword} has no end{opened[-1].keyword}", opened[-1].near)
    return blocks


def _check_pair(opener: Tag | None, tag: Tag) -> None:
    if opener is None:
        raise TagError(f"{tag.keyword} comes with nothing open before it", tag.near)
    if tag.keyword.startswith("end") and tag.keyword != f"end{opener.keyword}":
        raise TagError(f"{tag.keyword} stands where end{opener.keyword} is due", tag.near)
    in_text = opener.place.content is tag.place.content is Content.TEXT
    if not in_text and opener.place is not tag.place:
        raise TagError(
            f"{opener.keyword} and its {tag.keyword} must be in the same link, field or label",
            tag.near,
        )
    if _depth(opener) != _depth(tag):
        place = f"a {SCOPES[opener.scope]}" if opener.scope else "text"
        raise TagError(
            f"{opener.keyword} stands for {place}, so its {tag.keyword} must be written "
            f"{{%{opener.scope} {tag.keyword} %}}, with both inside a table or both outside",
            tag.near,
        )


def check_alone(tags: list[Tag]) -> None:
    """A value that shares its place with such a tag would be dropped without a word."""
    holders = {tag.holder(tag.scope): tag for tag in tags if tag.scope}
    for tag in tags:
        own = tag.holder(tag.scope) if tag.scope else None
        for holder in tag.text.iterancestors():
            if holder in holders and holder is not own:
                raise TagError(
                    f"this tag would vanish: its {SCOPES[holders[holder].scope]} is replaced "
                    "by another tag. Give each a place of its own",
                    tag.near,
                )


def _depth(tag: Tag) -> list[object]:
    element = tag.holder(tag.scope) if tag.scope else tag.text
    return [tag.scope, *(ancestor.tag for ancestor in element.iterancestors())]
