"""One part of a template as a Jinja program: compiling it, and running it to a tree."""

from dataclasses import dataclass
from functools import cache
from traceback import walk_tb
from typing import Any

import jinja2
from jinja2 import nodes
from lxml import etree

from minutary.documents.templating import values
from minutary.documents.templating.captures import joined
from minutary.documents.templating.conditions import constant_conditions
from minutary.documents.templating.mending import mend
from minutary.documents.templating.sandbox import JinjaSandbox
from minutary.documents.templating.source import JinjaSource, broken, jinja_source
from minutary.documents.templating.spelling import fields_of, misspellings
from minutary.documents.templating.tags import TOKEN_EDGES, TagError
from minutary.locales.messages import Message, message
from minutary.meeting.readers.language_catalogue import load_catalogue
from minutary.word.source import WordFile
from minutary.word.tree import Element


@dataclass(frozen=True)
class Program:
    source: JinjaSource
    tree: nodes.Template
    compiled: jinja2.Template

    def run(self, variables: dict[str, Any]) -> Element:
        """The filled part. Since it is parsed, nothing that is not XML gets any further."""
        try:
            xml = joined(self.compiled.generate(variables))
        except Exception as error:  # a template's expression can raise anything
            raise TagError(_reason(error), self.source.near(self._line(error))) from None
        try:
            root = parse(xml)
        except etree.XMLSyntaxError:
            raise TagError(message("tag.breaks_xml", "its tags break the document's XML")) from None
        mend(root, self.source.reshapes_tables)
        return root

    def doubts(self, page: type) -> list[TagError]:
        """What runs, but can't be what the template's author meant."""
        found = constant_conditions(self.tree, page)
        return [TagError(reason, self.source.near(line)) for line, reason in found]

    def mentions(self, name: str) -> bool:
        return any(used.name == name for used in self.tree.find_all(nodes.Name)) or any(
            used.attr == name for used in self.tree.find_all(nodes.Getattr)
        )

    def _line(self, error: Exception) -> int | None:
        """Jinja rewrites a traceback so that its frames have the template's line numbers."""
        frames = walk_tb(error.__traceback__)
        lines = [at for frame, at in frames if frame.f_code.co_filename == self.compiled.filename]
        return lines[-1] if lines else None


def parse(xml: str) -> Element:
    """Without the characters that tokens are made of, which no text may pass for."""
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    return etree.fromstring(TOKEN_EDGES.sub("", xml).encode(), parser)


def compile_part(
    root: Element, page: type, word: WordFile, mistakes: list[TagError]
) -> Program | None:
    """Adds to `mistakes`. `page` is the dataclass of the variables."""
    try:
        source = jinja_source(root, word, "question" in fields_of(page), mistakes)
        return _compile(source, page, mistakes) if source else None
    except (RecursionError, SyntaxError, MemoryError):
        mistakes.append(TagError(message("tag.too_deep", "its tags are nested too deeply")))
        return None


def _compile(source: JinjaSource, page: type, mistakes: list[TagError]) -> Program | None:
    sandbox = _sandbox()
    try:
        tree = sandbox.parse_metered(source.text)
        if found := sorted(misspellings(tree, page, sandbox.filters)):
            mistakes += [TagError(reason, source.near(line)) for line, reason in found]
            return None
        return Program(source, tree, sandbox.from_string(tree))
    except jinja2.TemplateSyntaxError as error:
        mistakes.append(broken(error, source.near(error.lineno)))
        return None


@cache
def _sandbox() -> JinjaSandbox:
    printers = {name: each for name, each in vars(values).items() if name.startswith("as_")}
    harmless = dict.fromkeys(("e", "escape", "forceescape", "safe"), _unchanged)
    return JinjaSandbox({**printers, **harmless, "sentence": values.sentence, "plural": _plural})


def _plural(count: Any, *forms: str) -> str:
    """Two forms are English, and three Russian."""
    if len(forms) not in (2, 3):
        raise jinja2.TemplateRuntimeError(
            message("tag.plural_forms", "plural takes two forms, or three in Russian")
        )
    return forms[load_catalogue("ru" if len(forms) == 3 else "en").plural(abs(int(count)))]


def _unchanged(value: Any) -> Any:
    return value


def _reason(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return message("tag.endless_recursion", "a macro or a loop calls itself without end")
    if isinstance(reason := str(error), Message):
        return reason
    return message("tag.expression_failed", "{detail}", detail=reason)
