"""Finds the messages in the source. Run it as a module to update the catalogues."""

import io
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from minutary.locales import FOLDER
from minutary.locales.translation import ENGLISH, LANGUAGES

DOMAINS = {
    "meeting": ["minutary.meeting"],
    "word": ["minutary.word", "minutary.pdf"],
    "documents": ["minutary.documents"],
    "shared": ["minutary"],
    "console": ["minutary_gateway.console"],
    "services": [
        "minutary_gateway",
        "minutary_orchestrator",
        "minutary_synthesizer",
        "minutary_janitor",
    ],
    "command": ["minutary_cli"],
}
"""The packages of each catalogue. A file belongs to the first that holds it."""

_EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
_CALLS = {"message": ((1, "c"), 2), "plural": ((1, "c"), 2, 3)}


def source_messages(domain: str) -> Catalog:
    found = Catalog()
    for file in source_files(domain):
        options = {"silent": "false"}
        calls = extract_from_file(_EXTRACTORS[file.suffix], file, _CALLS, options=options)
        for _, template, _, message_id in calls:
            found.add(template, context=message_id)
    return found


def source_files(domain: str) -> list[Path]:
    earlier = list(DOMAINS)[: list(DOMAINS).index(domain)]
    taken = {file for other in earlier for file in _files_in(other)}
    return [file for file in _files_in(domain) if file not in taken]


def translations(domain: str, language: str) -> Catalog:
    file = _file_of(domain, language)
    return read_po(io.BytesIO(file.read_bytes() if file.exists() else b""), locale=language)


def update(domain: str, language: str) -> None:
    """Adds new messages with no translation, and marks those whose English changed as fuzzy."""
    before = {entry.context: entry for entry in translations(domain, language)}
    catalogue = Catalog(locale=language, fuzzy=False)
    for entry in (entry for entry in source_messages(domain) if entry.id):
        old = before.get(entry.context)
        flags = ["fuzzy"] if old and (old.fuzzy or old.id != entry.id) else []
        catalogue.add(entry.id, old.string if old else None, flags=flags, context=entry.context)
    with _file_of(domain, language).open("wb") as stream:
        # Editors need only these headers; the others would change with every run.
        stream.write(
            f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
            f'"Plural-Forms: {catalogue.plural_forms}\\n"\n'
            '"Content-Type: text/plain; charset=utf-8\\n"\n\n'.encode()
        )
        write_po(stream, catalogue, width=0, omit_header=True, no_location=True)


def _files_in(domain: str) -> Iterator[Path]:
    for package in DOMAINS[domain]:
        spec = find_spec(package)
        for folder in (spec and spec.submodule_search_locations) or ():
            yield from sorted(
                file for file in Path(folder).rglob("*") if file.suffix in _EXTRACTORS
            )


def _file_of(domain: str, language: str) -> Path:
    return FOLDER / language / "messages" / f"{domain}.po"


if __name__ == "__main__":
    for domain in sys.argv[1:] or DOMAINS:
        for language in LANGUAGES.keys() - {ENGLISH}:
            update(domain, language)
