"""Reads a template's font, size and spacing for body text, and applies them to a draft."""

import re
from collections import Counter
from dataclasses import dataclass

from minutary.word.namespaces import VAL, W, tags
from minutary.word.stylesheet import Stylesheet
from minutary.word.tree import (
    Element,
    ancestor,
    child,
    ensure,
    integer,
    last_value,
    place,
    remove_all,
    value,
)

# In these fonts a character's code means a picture of its own.
_SYMBOL_FONT = re.compile(r"symbol|dings|dingbats|emoji|math|mt extra|marlett", re.IGNORECASE)


@dataclass(frozen=True)
class Look:
    font: str
    size: int
    """In half points."""
    before: int = 0
    """Space above a paragraph, in twentieths of a point; so is `after`."""
    after: int = 0
    line: int = 240
    line_rule: str = "auto"


def body_look(body: Element, styles: Stylesheet) -> Look:
    """Returns the commonest look of Body Text, or of plain text if that style is unused."""
    body_text = styles.named("Body Text")
    plain = [each for each in body.iter(W + "p") if _is_body_text(each, styles)]
    styled = [
        each
        for each in plain
        if body_text is not None
        and value(child(each, W + "pPr"), "pStyle") == body_text.get(W + "styleId")
    ]
    looks: Counter[Look] = Counter()
    for paragraph in styled or plain:
        spacing = styles.paragraph_layers(paragraph)
        for run, layers in styles.run_layers(paragraph.iter(W + "r"), paragraph):
            length = sum(len(text.text or "") for text in run.iter(W + "t"))
            looks[_look_of(layers, spacing, styles)] += length
    if looks:
        return looks.most_common(1)[0][0]
    blank = body.makeelement(W + "p")
    return _look_of(styles.paragraph_layers(blank, "rPr"), styles.paragraph_layers(blank), styles)


def _look_of(of_run: list[Element], layers: list[Element], styles: Stylesheet) -> Look:
    text = [styles.resolved(each) for each in of_run]
    return Look(
        font=last_value(text, "rFonts", "ascii") or "Times New Roman",
        size=integer(last_value(text, "sz"), 20),
        before=integer(last_value(layers, "spacing", "before")),
        after=integer(last_value(layers, "spacing", "after")),
        line=integer(last_value(layers, "spacing", "line"), 240),
        line_rule=last_value(layers, "spacing", "lineRule") or "auto",
    )


def _is_body_text(paragraph: Element, styles: Stylesheet) -> bool:
    boxed = ancestor(paragraph, *tags("tc txbxContent footnote endnote")) is not None
    return not boxed and styles.heading_level(paragraph) is None


def apply_look(root: Element, look: Look, styles: Stylesheet) -> None:
    """Headings, tables, text boxes and notes take only the font: their sizes are structure."""
    for paragraph in root.iter(W + "p"):
        whole = _is_body_text(paragraph, styles)
        runs = [run for run in paragraph.iter(W + "r") if ancestor(run, W + "p") is paragraph]
        for run, layers in styles.run_layers((*runs, ensure(paragraph, "pPr")), paragraph):
            font = last_value(layers, "rFonts", "ascii")
            _apply_font(ensure(run, "rPr"), look, not _SYMBOL_FONT.search(font or ""), whole)
        if whole:
            _apply_spacing(ensure(paragraph, "pPr"), look)


def apply_look_to_numbers(definition: Element) -> None:
    """Without a font and a size of their own, numbers follow their paragraph."""
    for level in definition.iter(W + "lvl"):
        properties = child(level, W + "rPr")
        if properties is not None and value(level, "numFmt") != "bullet":
            remove_all(properties.iterchildren(*tags("rFonts sz szCs")))


def _apply_font(properties: Element, look: Look, font: bool, size: bool) -> None:
    if font:
        fonts = dict.fromkeys(tags("ascii hAnsi cs"), look.font)
        place(properties, properties.makeelement(W + "rFonts", fonts))
    if size:
        for name in ("sz", "szCs"):
            ensure(properties, name).set(VAL, str(look.size))


def _apply_spacing(properties: Element, look: Look) -> None:
    spacing = {"before": look.before, "after": look.after, "line": look.line}
    spacing |= {"beforeAutospacing": 0, "afterAutospacing": 0}
    attributes = {W + name: str(amount) for name, amount in spacing.items()}
    attributes[W + "lineRule"] = look.line_rule
    place(properties, properties.makeelement(W + "spacing", attributes))
