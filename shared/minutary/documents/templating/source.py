"""Converts a part of a Word template to Jinja source. docxtpl's own tags keep their meaning."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import jinja2
from lxml import etree

from minutary.documents.templating.cells import shape_cell
from minutary.documents.templating.joining import joined_to_next, joined_to_previous
from minutary.documents.templating.list_marks import ListMarks
from minutary.documents.templating.nesting import TagPair, check_alone, paired
from minutary.documents.templating.places import Place, PlaceKind
from minutary.documents.templating.tags import (
    TOKEN,
    Tag,
    TagError,
    in_order,
    take_tags,
    token,
    write_before,
)
from minutary.locales.messages import message
from minutary.word.namespaces import W
from minutary.word.source import WordFile
from minutary.word.tree import Element, child

LITERAL_BRACES = {"{_{": "{{", "}_}": "}}", "{_%": "{%", "%_}": "%}"}
INSERT = re.compile(r"(\w+\.)?(decision|discussion|block|opening|closing|keep_with_previous)")
MACRO = re.compile(r"macro\s+(\w+)")
PLAIN_NAME = re.compile(r"[a-z_]+(?:\.[a-z_]+)*")
BRACES = re.compile(r"\{_[{%]|[}%]_\}|\{[{%#]|\{$")


@dataclass(frozen=True)
class JinjaSource:
    """Each tag starts a new line of `text`, so that a line number leads back to its tag."""

    text: str
    lines: list[int]
    quotes: list[str]
    reshapes_tables: bool
    """Whether its tags can change the number of cells in a row."""

    def near(self, line: int | None) -> str:
        index = bisect_right(self.lines, line or 0) - 1
        return self.quotes[index] if index >= 0 else ""


def jinja_source(
    root: Element, word: WordFile, of_one_question: bool, mistakes: list[TagError]
) -> JinjaSource | None:
    """Returns the source, or None if it is not known where the conditions and loops end.

    Tags at fault are added to `mistakes` and left out, so that the rest can be checked.
    `root` is changed, and can't be used again.
    """
    tags, strays = take_tags(root)
    mistakes += [mistake for _, mistake in strays] + list(_broken_values(tags))
    if any("%" in brackets for brackets, _ in strays):
        return None
    try:
        return _source(root, tags, word, of_one_question)
    except TagError as mistake:
        mistakes.append(mistake)
        return None


def syntax_error(error: jinja2.TemplateSyntaxError, near: str) -> TagError:
    return TagError(message("tag.syntax", "a tag is broken ({detail})", detail=error.message), near)


def _broken_values(tags: list[Tag]) -> Iterator[TagError]:
    """Yields an error for each `{{ … }}` that doesn't parse, and turns it into a comment."""
    grammar = jinja2.Environment()
    for tag in tags:
        if tag.kind != "{" or PLAIN_NAME.fullmatch(tag.code):
            continue
        try:
            grammar.parse(f"{{{{ {tag.code} }}}}")
        except jinja2.TemplateSyntaxError as error:
            tag.kind = "#"
            empty = message("tag.empty", "a tag is empty")
            yield syntax_error(error, tag.near) if tag.code else TagError(empty, tag.near)


def _source(root: Element, tags: list[Tag], word: WordFile, of_one_question: bool) -> JinjaSource:
    ordered = in_order(root, tags)
    macros = {found[1] for tag in tags if tag.scope == "p" and (found := MACRO.match(tag.code))}
    for tag in tags:
        if _is_paragraphs_alone(tag, macros):
            tag.scope = "p"
    pairs = paired(ordered)
    check_alone(tags)
    if (body := child(root, W + "body")) is not None:
        _mark_lists(body, tags, ListMarks(body, tags, pairs, word), of_one_question)
    reshapes = any(tag.scope == "tc" or tag.keyword in ("colspan", "hm") for tag in tags)
    for pair in pairs:
        _adapt_pair(pair)
    for tag in ordered:
        _adapt(tag, tags)
    for index, tag in enumerate(tags):
        if tag.scope:
            _lift(tag, token(index))
    xml = etree.tostring(root, encoding="unicode")
    return JinjaSource(*_assemble(xml, tags), reshapes_tables=reshapes)


def _mark_lists(body: Element, tags: list[Tag], marks: ListMarks, of_one_question: bool) -> None:
    marks.mark_loops()
    if of_one_question and (opening := marks.marks_for_question()):
        body.text = token(len(tags))
        place = Place(PlaceKind.LABEL, [body])
        tags.append(Tag("#", "", "", False, False, "", body, place, after=opening))


def _is_paragraphs_alone(tag: Tag, macros: set[str]) -> bool:
    """`{{ question.decision }}` in a paragraph of its own can only mean `{{p … }}`."""
    if tag.kind != "{" or tag.scope or tag.place.content is not PlaceKind.TEXT:
        return False
    if not (INSERT.fullmatch(tag.code) or tag.code.partition("(")[0].strip() in macros):
        return False
    words = "".join(text.text or "" for text in tag.holder("p").iter(W + "t"))
    return bool(TOKEN.fullmatch(words.strip()))


def _adapt_pair(pair: TagPair) -> None:
    """Sends the output of a filter block or a call block through a printing filter."""
    opener, closer = pair
    if pair.keyword == "filter":
        opener.code = f"{opener.code}|{_printer(opener)}"
    elif pair.keyword == "call":
        opener.before, closer.after = f"{{% filter {_printer(opener)} %}}", "{% endfilter %}"


def _adapt(tag: Tag, tags: list[Tag]) -> None:
    if tag.keyword in ("colspan", "cellbg", "vm", "hm"):
        shape_cell(tag, tags)
    elif tag.kind == "{":
        tag.code = f"({tag.code})|{_printer(tag)}"


def _printer(tag: Tag) -> str:
    """Returns the filter that turns a value into XML that fits in the tag's place."""
    if tag.printer:
        return tag.printer
    if tag.scope in ("tr", "tc"):
        return f"as_table_part({tag.scope!r})"
    look = _xml(tag.holder("r").find(W + "rPr"))
    if tag.scope == "p":
        return f"as_paragraphs({_xml(tag.holder('p').find(W + 'pPr'))!r}, {look!r})"
    around = (tag.text, *tag.text.iterancestors())
    path = " ".join(f"{each.prefix}:{etree.QName(each).localname}" for each in around)
    return f"as_text({look!r}, {path!r})"


def _xml(properties: Element | None) -> str:
    """Serialises properties without their section break and the root's namespaces."""
    if properties is None:
        return ""
    xml = etree.tostring(properties, encoding="unicode", with_tail=False)
    for prefix, uri in properties.getroottree().getroot().nsmap.items():
        xml = xml.replace(f' xmlns:{prefix}="{uri}"', "")
    return re.sub(r"<w:sectPr\b(?:[^>]*/>|.*</w:sectPr>)", "", xml, flags=re.DOTALL)


def _lift(tag: Tag, mark: str) -> None:
    """Moves a tag's token out of its paragraph, row or cell, and removes that element."""
    holder = tag.holder(tag.scope)
    tag.text.text = (tag.text.text or "").replace(mark, "")
    write_before(holder, mark)
    if any(TOKEN.search(text.text or "") for text in holder.iter(W + "t")):
        return
    if holder.find(f"{W}pPr/{W}sectPr") is not None:
        del holder[1:]
    elif (parent := holder.getparent()) is not None:
        write_before(holder, holder.tail or "")
        parent.remove(holder)


def _assemble(xml: str, tags: list[Tag]) -> tuple[str, list[int], list[str]]:
    first, *rest = TOKEN.split(xml)
    ordered, statics = [tags[int(index)] for index in rest[::2]], [first, *rest[1::2]]
    for at, tag in enumerate(ordered):
        if tag.joins_previous:
            statics[at] = joined_to_previous(statics[at])
        if tag.joins_next:
            statics[at + 1] = joined_to_next(statics[at + 1])
    statics = [BRACES.sub(_literal, static) for static in statics]
    text = statics[0] + "".join(_spell(t) + s for t, s in zip(ordered, statics[1:], strict=True))
    lines = accumulate((static.count("\n") + 1 for static in statics[:-1]), initial=1)
    return text, list(lines)[1:], [tag.near for tag in ordered]


def _literal(found: re.Match[str]) -> str:
    return f"{{{{ '{LITERAL_BRACES.get(found[0], found[0])}' }}}}"


def _spell(tag: Tag) -> str:
    spellings = {"#": "{#\n#}", "{": f"{{{{\n{tag.code} }}}}", "%": f"{{%\n{tag.code} %}}"}
    return tag.before + spellings[tag.kind] + tag.after
