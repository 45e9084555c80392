"""Makes the texts that no user's template words: an annex's label, and a closed question's lines.

They take the look of the document that they go into, wherever it has styles of the same names.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from minutary.documents.builtin import builtin_template
from minutary.documents.templating.template import Template
from minutary.limits import Limits
from minutary.word import Fragment

CaptionKind = Literal["annex", "closed"]


@dataclass(frozen=True)
class _Caption:
    heading: str
    text: str


@dataclass(frozen=True)
class Captions:
    language: str
    catalogue: bytes | None
    limits: Limits

    def make(self, kind: CaptionKind, heading: str, text: str) -> Fragment:
        frame, stories, _ = _template(self, kind).fill(_Caption(heading, text))
        return frame.fragment(stories, {}, borrow_styles=True)


@lru_cache(maxsize=8)
def _template(captions: Captions, kind: CaptionKind) -> Template:
    content = builtin_template(kind, captions.language, captions.catalogue)
    return Template(content, _Caption, kind, captions.limits, is_block=True)
