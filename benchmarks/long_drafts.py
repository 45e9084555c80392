"""The CPU time of carrying one draft that is eight times as long, for each kind of content."""

import sys
import time
from collections.abc import Callable
from io import BytesIO

from benchmarks.figures import at_most
from minutary.limits import Limits
from minutary.word import BODY, Draft, Frame, slot
from tests.support import docx_writing as w
from tests.word import layouts

SHORT, LONG = 1000, 8000
SLOT = w.p("Slot")
THEMED = '<w:color w:val="AA0000" w:themeColor="accent1"/><w:shd w:themeFill="accent1"/>'
OLD_PICTURE = '<v:shape><v:imagedata r:id="rPicture" o:relid="rPicture"/></v:shape>'
SHAPE = layouts.floating(layouts.box("Box", 2000, 900), 500, 100, "column", "paragraph")
# What is repeated, given its number.
KINDS: dict[str, Callable[[int], str]] = {
    "tables": lambda _: layouts.table([5000, 5500], "AB") + w.p("Text"),
    "theme colours": lambda _: w.p(w.r("Text", THEMED)),
    "pictures": lambda _: w.p(f"<w:r><w:pict>{OLD_PICTURE}</w:pict></w:r>"),
    "floating shapes": lambda _: w.p(SHAPE),
    "list items": lambda _: w.item("Text"),
    "notes and references": lambda at: w.p(
        w.field_of(f"NOTEREF n{at + 1}", result="1"), w.bookmarked(f"n{at}", w.note_mark(1), at)
    ),
    "sections": lambda _: w.p("Text", props=f"<w:sectPr>{w.LANDSCAPE}</w:sectPr>"),
    "tracked changes": lambda _: w.p(w.deleted("Old"), w.inserted("New")),
}


def seconds(kind: str, count: int) -> float:
    content = w.word_file(
        *map(KINDS[kind], range(count)),
        section=layouts.NARROW_MARGINS,
        links=layouts.LINKS | {"rTheme": w.theme("Calibri", "AA0000")},
        numbering=w.list_definition() + w.list_of(),
        footnotes=w.note(1, "Note"),
    )
    frame = Frame.open(w.word_file(SLOT))
    stories = {BODY: frame.stories[BODY].replace(SLOT, slot("draft"))}
    started = time.process_time()
    frame.write(stories, {"draft": Draft.open(content, Limits()).fragment()}, BytesIO())
    return time.process_time() - started


def main() -> bool:
    """Linear work gives 8, and quadratic work 64."""
    ratios = {kind: seconds(kind, LONG) / seconds(kind, SHORT) for kind in KINDS}
    verdicts = [at_most(11, f"{kind}: {LONG} / {SHORT}", ratio) for kind, ratio in ratios.items()]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
