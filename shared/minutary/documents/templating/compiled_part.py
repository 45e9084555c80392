"""Compiles one XML part of a template with Jinja, and renders it to a tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from traceback import walk_tb
from typing import Any, NoReturn

import jinja2
from jinja2 import nodes
from lxml import etree

from minutary.documents.templating import values
from minutary.documents.templating.bytecode import Bytecode, BytecodeFile
from minutary.documents.templating.captures import joined
from minutary.documents.templating.conditions import constant_conditions
from minutary.documents.templating.repair import repair
from minutary.documents.templating.sandbox import JinjaSandbox
from minutary.documents.templating.source import JinjaSource, jinja_source, syntax_error
from minutary.documents.templating.tags import TOKEN_EDGES, TagError
from minutary.documents.templating.unknown_names import fields_of, unknown_names
from minutary.locales.messages import Message, message
from minutary.meeting.readers.language_catalogue import load_catalogue, untranslated
from minutary.word.source import WordFile
from minutary.word.tree import Element

_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)


@dataclass(frozen=True)
class CompiledPart:
    source: JinjaSource
    compiled: jinja2.Template
    names: frozenset[str]
    """The variables and attributes that it uses."""

    def run(self, variables: dict[str, Any]) -> Element:
        """Renders the part and parses the result, so that malformed XML gets no further."""
        try:
            xml = joined(self.compiled.generate(variables))
        except Exception as error:  # a template's expression can raise anything
            raise TagError(_reason(error), self.source.near(self._line(error))) from None
        try:
            root = parse(xml)
        except etree.XMLSyntaxError:
            raise TagError(message("tag.breaks_xml", "its tags break the document's XML")) from None
        repair(root, self.source.reshapes_tables)
        return root

    def warnings(self, context_type: type) -> list[TagError]:
        """Returns the conditions that run, but can't be what the template's author meant."""
        found = constant_conditions(_sandbox().parse_metered(self.source.text), context_type)
        return [TagError(reason, self.source.near(line)) for line, reason in found]

    def _line(self, error: Exception) -> int | None:
        """Returns the failing line. Jinja gives a traceback the template's line numbers."""
        frames = walk_tb(error.__traceback__)
        lines = [at for frame, at in frames if frame.f_code.co_filename == self.compiled.filename]
        return lines[-1] if lines else None


def parse(xml: str) -> Element:
    """Parses XML, first removing the characters that mark tokens, so no text can pass for one."""
    for edge in TOKEN_EDGES:
        xml = xml.replace(edge, "")
    return etree.fromstring(xml.encode(), _PARSER)


def compile_part(
    root: Element,
    context_type: type,
    word: WordFile,
    mistakes: list[TagError],
    kept: BytecodeFile | None,
) -> CompiledPart | None:
    """Compiles a part, or adds to `mistakes`. `context_type` is the variables' dataclass."""
    if not (bytecode := kept.read() if kept else None):
        try:
            source = jinja_source(root, word, "question" in fields_of(context_type), mistakes)
            bytecode = _compile(source, context_type, mistakes) if source else None
        except (RecursionError, SyntaxError, MemoryError):
            mistakes.append(TagError(message("tag.too_deep", "its tags are nested too deeply")))
        if not bytecode:
            return None
        if kept and not mistakes:
            kept.write(bytecode)
    compiled = jinja2.Template.from_code(_sandbox(), bytecode.code, _sandbox().make_globals(None))
    return CompiledPart(bytecode.source, compiled, bytecode.names)


def _compile(source: JinjaSource, context_type: type, mistakes: list[TagError]) -> Bytecode | None:
    sandbox = _sandbox()
    try:
        tree = sandbox.parse_metered(source.text)
        if found := sorted(unknown_names(tree, context_type, sandbox.filters)):
            mistakes += [TagError(reason, source.near(line)) for line, reason in found]
            return None
        return Bytecode(source, sandbox.compile(tree), frozenset(_names_in(tree)))
    except jinja2.TemplateSyntaxError as error:
        mistakes.append(syntax_error(error, source.near(error.lineno)))
        return None


@cache
def _sandbox() -> JinjaSandbox:
    printers = {name: each for name, each in vars(values).items() if name.startswith("as_")}
    harmless = dict.fromkeys(("e", "escape", "forceescape", "safe"), _unchanged)
    ours: dict[str, Callable[..., Any]] = {
        "sentence": values.sentence,
        "plural": _plural,
        "untranslated": _untranslated,
    }
    return JinjaSandbox({**printers, **harmless, **ours})


def _names_in(tree: nodes.Template) -> Iterator[str]:
    for used in tree.find_all((nodes.Name, nodes.Getattr)):
        if isinstance(used, nodes.Name):
            yield used.name
        # A key of `extra` is the user's own, whatever it is called.
        elif isinstance(used, nodes.Getattr) and not _is_extra(used.node):
            yield used.attr


def _is_extra(node: nodes.Expr) -> bool:
    return isinstance(node, nodes.Getattr) and node.attr.endswith("extra")


def _untranslated(key: str) -> NoReturn:
    raise jinja2.TemplateRuntimeError(untranslated(key))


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
