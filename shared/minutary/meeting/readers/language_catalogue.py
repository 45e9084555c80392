"""Loads and checks a language's record.po: the phrases, dates and paper of the documents.

en/record.po lists every entry. An entry's key is its msgid, after its msgctxt and a bar if it
has one. Built-in catalogues fall back on that list. A user's must have the basic entries, and
needs each of the others only for a meeting that prints it.
"""

import datetime as dt
import gettext
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO, StringIO
from itertools import takewhile

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_time, tokenize_pattern
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

from minutary.errors import ErrorCode, Problems, Refusal
from minutary.locales import BUILT_IN, CATALOGUE, FOLDER
from minutary.locales.messages import message
from minutary.meeting.field_errors import problem_in

PLACEHOLDER = re.compile(r"\{(\w+)\}")
PAPER_SIZES = {"A4": (11906, 16838), "Letter": (12240, 15840), "Legal": (12240, 20160)}
"""In twentieths of a point."""
SETTING, TYPED_VOTE = "setting", "typed vote"
LAST_BASIC_ENTRY = "Date: ____________________"
"""In en/record.po. New entries go below it, so that the catalogues that users have stay valid."""
MAX_BYTES = 1024 * 1024

# Babel takes the first and last character off a string, whether or not they are quotes.
_LINE = re.compile(r'|#.*|(?:msg(?:ctxt|id|id_plural|str|str\[\d\])\s+)?"(?:[^"\\]|\\["\\nt])*"')
_CONTROL = re.compile("[\x00-\x1f\ufdd0-\ufdef\ufffe\uffff]")
_MARGIN = r"(?:[5-9]|[1-4]\d)(?:\.\d+)?"
_format_date = lru_cache(maxsize=256)(format_date)


@dataclass(frozen=True, eq=False)
class Catalogue:
    locale: Locale
    entries: dict[str, tuple[str, ...]]
    """By key: the translation, or each of its plural forms."""
    plural: Callable[[int], int]

    def phrase(self, key: str, count: int | None = None) -> str:
        if key not in self.entries:
            text = message(
                "catalogue.phrase_needed",
                "The catalogue {file} lacks a phrase that this meeting needs: {reason}.",
                file=CATALOGUE,
                reason=untranslated(key),
            )
            raise Refusal(ErrorCode.TEMPLATE_ERROR, text)
        return self.entries[key][0 if count is None else self.plural(count)]

    def say(self, key: str, count: int | None = None, /, **values: object) -> str:
        """The phrase with its placeholders filled. A value's own full stop is not doubled."""

        def fill(found: re.Match[str]) -> str:
            value = str(values[found[1]])
            return value.removesuffix(".") if found.string.startswith(".", found.end()) else value

        return PLACEHOLDER.sub(fill, self.phrase(key, count))

    def setting(self, name: str) -> str:
        return self.phrase(f"{SETTING}|{name}")

    def date(self, day: dt.date, setting: str = "date") -> str:
        return _format_date(day, self.setting(setting), self.locale)

    def time(self, at: dt.time | dt.datetime) -> str:
        pattern = self.setting("time before noon" if at.hour < 12 else "time from noon")
        return format_time(dt.time(at.hour, at.minute), pattern, locale=self.locale)

    def month_name(self, day: dt.date) -> str:
        return _format_date(day, "MMMM", self.locale)


@lru_cache(maxsize=32)
def load_catalogue(language: str, content: bytes | None = None, file: str = CATALOGUE) -> Catalogue:
    """Loads a user's `content`, or else the built-in one. Raises `Problems` that name `file`."""
    locale = locale_of(language)
    if content is None:
        if language not in BUILT_IN:
            raise Refusal(
                ErrorCode.TEMPLATE_ERROR,
                message(
                    "language.no_catalogue",
                    'The language "{language}" is not built in, and has no catalogue. Put one '
                    "in templates/default/{language}/{file}. To start one, run: minutary init "
                    "NEW_FOLDER --language {language}",
                    language=language,
                    file=CATALOGUE,
                ),
            )
        catalog = _built_in(language)
        english = {_key(each): _forms(each.id) for each in _built_in("en") if each.id}
        entries = english | _entries(_built_in("en")) | _entries(catalog)
        return Catalogue(locale, entries, gettext.c2py(catalog.plural_expr))
    catalog = _parse(content, file, locale)
    if errors := list(_entry_errors(catalog)):
        raise Problems(
            [problem_in(file, line, text, ErrorCode.TEMPLATE_ERROR) for line, text in errors]
        )
    return Catalogue(locale, _entries(catalog), gettext.c2py(catalog.plural_expr))


def untranslated(key: str) -> str:
    return message(
        "catalogue.add_translation",
        'add a translation of "{key}" to {file}; minutary init with --language lists every entry',
        key=key,
        file=CATALOGUE,
    )


def blank_catalogue(language: str) -> bytes:
    """A catalogue to translate, with its settings proposed from the Unicode locale data."""
    locale = locale_of(language)
    proposed = {"date": locale.date_formats["long"].pattern, "proofing language": language}
    comment = f"# The words of Minutary's documents in {locale.english_name}. Fill in each msgstr."
    catalog = Catalog(locale, header_comment=comment, project="Minutary", fuzzy=False)
    for each in filter(lambda each: each.id, _built_in("en")):
        string = proposed.get(str(each.id), each.string) if each.context == SETTING else None
        catalog.add(each.id, string, auto_comments=each.auto_comments, context=each.context)
    written = BytesIO()
    write_po(written, catalog, width=100)
    return written.getvalue()


def locale_of(language: str) -> Locale:
    try:
        return Locale.parse(language, sep="-")
    except (ValueError, UnknownLocaleError):
        text = message(
            "language.unknown",
            'The language "{language}" is unknown. Give its code, such as de or pt-BR.',
            language=language,
        )
        raise Refusal(ErrorCode.CONTRACT_MISMATCH, text) from None


@cache
def _built_in(language: str) -> Catalog:
    with (FOLDER / language / CATALOGUE).open("rb") as file:
        return read_po(file, abort_invalid=True)


def _key(entry: Message) -> str:
    return "|".join(filter(None, (entry.context, _forms(entry.id)[0])))


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _entries(catalog: Catalog) -> dict[str, tuple[str, ...]]:
    forms = {_key(each): _forms(each.string) for each in catalog if each.id}
    return {key: texts for key, texts in forms.items() if all(map(str.strip, texts))}


def _parse(content: bytes, file: str, locale: Locale) -> Catalog:
    def refusal(text: str, line: int | None = None) -> Problems:
        return Problems([problem_in(file, line, text, ErrorCode.TEMPLATE_ERROR)])

    if len(content) > MAX_BYTES:
        raise refusal(message("catalogue.too_large", "A catalogue may not be larger than 1 MB."))
    try:
        lines = [line.strip() for line in StringIO(content.decode("utf-8-sig"), newline=None)]
    except UnicodeDecodeError:
        raise refusal(
            message(
                "catalogue.not_utf8", "The catalogue is not in UTF-8. Save it in that encoding."
            )
        ) from None
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line):
            text = message(
                "catalogue.line_invalid",
                'A line such as msgstr "text" is expected. Write a quote inside the text as \\".',
            )
            raise refusal(text, number)
    try:
        catalog = read_po(StringIO("\n".join(lines)), locale, abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise refusal(
            message(
                "catalogue.unreadable", "This is not a gettext catalogue: {reason}", reason=error
            )
        ) from None
    # Babel keeps one of two entries, and joins two translations of one.
    headers = bool(re.search(r'^msgid ""\s+msgstr', "\n".join(lines), re.MULTILINE))
    for keyword in (r"msgid\s", r"msgstr(\[0\])?\s"):
        if sum(bool(re.match(keyword, line)) for line in lines) != len(catalog) + headers:
            raise refusal(
                message(
                    "catalogue.entry_repeated", "Each msgid must stand once, with one translation."
                )
            )
    if catalog.locale is None or catalog.locale.language != locale.language:
        raise refusal(
            message(
                "catalogue.other_language",
                'Its header gives the language "{found}", not {expected}.',
                found=catalog.locale_identifier,
                expected=locale,
            )
        )
    try:
        used = set(map(gettext.c2py(catalog.plural_expr), range(1000)))
    except (ValueError, ArithmeticError):
        used = {-1}
    if not used <= set(range(min(catalog.num_plurals, 10))):
        raise refusal(
            message(
                "catalogue.plural_forms_invalid",
                "The Plural-Forms header is not a rule for choosing among its forms.",
            )
        )
    return catalog


def _entry_errors(catalog: Catalog) -> Iterator[tuple[int | None, str]]:
    given, entries = {_key(each): each for each in catalog}, _entries(catalog)
    missing = []
    keys = map(_key, _built_in("en"))
    basic = {*takewhile(lambda key: key != LAST_BASIC_ENTRY, keys), LAST_BASIC_ENTRY}
    for wanted in _built_in("en"):
        key = _key(wanted)
        optional = wanted.context == TYPED_VOTE or key not in basic
        if not key or (optional and key not in entries):
            continue
        if key not in entries or given[key].pluralizable != wanted.pluralizable:
            missing.append(key)
        elif given[key].fuzzy:
            yield (
                given[key].lineno,
                message(
                    "catalogue.entry_fuzzy",
                    '"{key}" is marked fuzzy. Check it, and remove the mark.',
                    key=key,
                ),
            )
        elif error := next(
            filter(None, (_translation_error(key, text) for text in entries[key])), None
        ):
            yield given[key].lineno, error
    if missing:
        line = given[missing[0]].lineno if missing[0] in given else None
        first = [f'"{key}"' for key in missing[:5]]
        yield (
            line,
            message(
                "catalogue.incomplete",
                "Entries with no translation: {count}. Begin with {keys}.",
                count=len(missing),
                keys=first,
            ),
        )


def _translation_error(key: str, text: str) -> str | None:
    names = sorted(set(PLACEHOLDER.findall(key)))
    if _CONTROL.search(text):
        return message(
            "catalogue.control_character",
            'The translation of "{key}" has a line break, a tab or a control character.',
            key=key,
        )
    if sorted(set(PLACEHOLDER.findall(text))) != names or {*"{}"} & {*PLACEHOLDER.sub("", text)}:
        return message(
            "catalogue.placeholders_differ",
            'The translation of "{key}" must have the same names in braces, and no others.',
            key=key,
        )
    if "**" in key and text.count("**") % 2:
        return message(
            "catalogue.bold_open",
            'The translation of "{key}" opens bold text with ** and does not close it.',
            key=key,
        )
    context, _, name = key.partition("|")
    if context == SETTING and not _is_valid_setting(name, text):
        example = load_catalogue("en").setting(name)
        return message(
            "catalogue.setting_invalid",
            'The setting "{name}" can\'t be "{value}". Write it like "{example}".',
            name=name,
            value=text,
            example=example,
        )
    return None


def _is_valid_setting(name: str, text: str) -> bool:
    if name == "paper size":
        return text in PAPER_SIZES
    if name == "margins":
        return bool(re.fullmatch(f"{_MARGIN} {_MARGIN}", text))
    if name == "proofing language":
        return bool(re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,4}){0,2}", text))
    # Look-alikes print a wrong date: Y is the week's year, D the year's day, and m the minute.
    tokens = tokenize_pattern(text)
    fields = " ".join(sorted(str(v[0]) * int(v[1]) for kind, v in tokens if kind == "field"))
    if "date" in name:
        return bool(re.fullmatch("(E{1,4} )?(M{1,4}|L{1,4}) dd? (y|yy|yyyy)", fields))
    says_half_of_day = any(kind == "chars" and re.search(r"\w", str(v)) for kind, v in tokens)
    return bool(re.fullmatch(f"(HH?|a hh?{'|hh?' if says_half_of_day else ''}) mm", fields))
