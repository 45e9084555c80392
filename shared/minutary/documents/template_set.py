"""Finds and loads a committee type's three templates, its settings and its language catalogue."""

import hashlib
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, field_validator

from minutary.documents.builtin import builtin_template
from minutary.errors import ErrorCode, Refusal
from minutary.locales import CATALOGUE
from minutary.locales.messages import message
from minutary.locales.os_errors import os_reason
from minutary.meeting import Rules, read_yaml
from minutary.meeting.readers.language_catalogue import load_catalogue
from minutary.runtime.layout_versions import ENGINE_VERSION, LAYOUT_VERSION
from minutary.serialization.base_model import Model

STORED_VERSION = 2
"""It has the shape of 1. It keeps release 1.0.0 from making documents for this release's tasks."""
TEMPLATES = ("protocol", "extract", "block")
FILES = {name: (f"{name}.docx",) for name in TEMPLATES} | {
    "settings": ("settings.yaml", "settings.yml"),
    "catalogue": (CATALOGUE,),
}
FOLDER = "templates/"


class TypeSettings(Model):
    """A committee type's settings.yaml."""

    rules: Rules = Field(default_factory=Rules)
    formatting: Literal["source", "template"] = "source"
    revisions: Literal["accept", "refuse"] = "accept"
    roll_call: bool = False
    discussion_in_extract: bool = False
    trim: Literal["off", "auto"] = "off"
    draft_start: str | None = None
    draft_end: str | None = None
    prkk_start: str | None = None
    prkk_end: str | None = None
    clause_numbers: Literal["source", "question"] = "source"

    @field_validator("draft_start", "draft_end", "prkk_start", "prkk_end")
    @classmethod
    def _is_a_pattern(cls, pattern: str | None) -> str | None:
        try:
            re.compile(pattern or "")
        except (re.error, OverflowError) as error:
            text = message(
                "type_settings.bad_pattern",
                "this is not a regular expression: {detail}",
                detail=error,
            )
            raise ValueError(text) from None
        return pattern


class _Manifest(Model):
    version: int
    settings: TypeSettings
    origins: dict[str, str]


@dataclass(frozen=True)
class TemplateSet:
    protocol: bytes = field(repr=False)
    extract: bytes = field(repr=False)
    block: bytes = field(repr=False)
    settings: TypeSettings
    origins: dict[str, str] = field(default_factory=dict)
    """Where each template was found, for messages. A built-in one has no entry."""
    catalogue: bytes | None = field(default=None, repr=False)
    """A user's record.po, in place of the language's built-in one."""
    proofing_language: str = ""
    """To be set in the user's templates, which were most likely copied from another language's."""
    of_first_release: bool = False
    """Release 1.0.0 stored it, and so may be the one to read the blocks that are made with it."""

    @cached_property
    def extract_digest(self) -> str:
        """Changes with anything here that shapes an extract or a block."""
        versions = f"{ENGINE_VERSION} {LAYOUT_VERSION}"
        settings = self.settings.model_dump_json(exclude_defaults=True, exclude={"rules"})
        rules = self.settings.rules.model_dump_json()
        files = (self.extract, self.block, *filter(None, [self.catalogue]))
        return _digest(f"{versions} {settings} {rules}".encode(), *files)

    @cached_property
    def protocol_digest(self) -> str:
        return _digest(self.extract_digest.encode(), self.protocol)

    def origin_of(self, name: str) -> str:
        """Returns where a template was found, in words that can be translated."""
        if name not in self.origins:
            return message("template.built_in", "{name}.docx (built in)", name=name)
        # Origins are stored as plain text, in which the server's have words before the path.
        prefix, _, path = self.origins[name].partition(FOLDER)
        return _on_server(FOLDER + path) if prefix else self.origins[name]

    def to_bytes(self) -> bytes:
        manifest = _Manifest(version=STORED_VERSION, settings=self.settings, origins=self.origins)
        packed = BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr(zipfile.ZipInfo("kit.json"), manifest.model_dump_json())
            for name in TEMPLATES:
                archive.writestr(zipfile.ZipInfo(f"{name}.docx"), getattr(self, name))
            if self.catalogue:
                archive.writestr(zipfile.ZipInfo(CATALOGUE), self.catalogue)
            archive.comment = self.proofing_language.encode()
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        with zipfile.ZipFile(BytesIO(stored)) as archive:
            manifest = _Manifest.model_validate_json(archive.read("kit.json"))
            if manifest.version > STORED_VERSION:
                text = message(
                    "template.stored_by_newer_release",
                    "These templates were stored by a newer Minutary. Upgrade every service.",
                )
                raise Refusal(ErrorCode.TEMPLATE_ERROR, text)
            protocol, extract, block = (archive.read(f"{name}.docx") for name in TEMPLATES)
            catalogue = archive.read(CATALOGUE) if CATALOGUE in archive.namelist() else None
        proofing = archive.comment.decode()
        stated = manifest.settings, manifest.origins, catalogue, proofing
        return cls(protocol, extract, block, *stated, of_first_release=manifest.version == 1)


def template_paths(
    names: Iterable[str], committee_type: str, language: str, wanted: Iterable[str] = FILES
) -> list[str]:
    """Returns the names, with or without `templates/`, that this committee type may use."""
    paths = {
        path
        for name in wanted
        for kind in (committee_type, "default")
        for path in _paths(kind, language, name)
    }
    return [name for name in names if _key(name) in paths]


def load_template_set(
    committee_type: str, language: str, own: Mapping[str, bytes], server_folder: Path | None
) -> TemplateSet:
    """`own` is the content of the meeting's templates/ folder, by path."""
    found = find_files(committee_type, language, own, server_folder)
    return build_template_set(found, language, read_settings(found))


def find_files(
    committee_type: str,
    language: str,
    own: Mapping[str, bytes],
    server_folder: Path | None,
    wanted: Iterable[str] = FILES,
) -> dict[str, tuple[str, bytes]]:
    """Returns the origin and content of each `wanted` file that replaces a built-in one."""
    own = {_key(path): content for path, content in own.items()}

    def candidates(name: str) -> Iterator[tuple[str, bytes]]:
        for kind in (committee_type, "default"):
            paths = _paths(kind, language, name)
            yield from ((FOLDER + path, own[path]) for path in paths if path in own)
            for path in paths:
                if server_folder and (content := _from_server(server_folder, path)) is not None:
                    yield _on_server(FOLDER + path), content

    return {name: first for name in wanted if (first := next(candidates(name), None))}


def read_settings(found: Mapping[str, tuple[str, bytes]]) -> TypeSettings:
    if "settings" not in found:
        return TypeSettings()
    place, content = found["settings"]
    return read_yaml(content, place, TypeSettings)


def build_template_set(
    found: Mapping[str, tuple[str, bytes]], language: str, settings: TypeSettings
) -> TemplateSet:
    """Raises a `Refusal` if the language has no catalogue, or a faulty one."""
    place, catalogue = found.get("catalogue", (CATALOGUE, None))
    words = load_catalogue(language, catalogue, place)
    protocol, extract, block = (
        found[name][1] if name in found else builtin_template(name, language, catalogue)
        for name in TEMPLATES
    )
    origins = {name: found[name][0] for name in TEMPLATES if name in found}
    proofing = "" if language in ("ru", "en") else words.setting("proofing language")
    return TemplateSet(protocol, extract, block, settings, origins, catalogue, proofing)


def _on_server(path: str) -> str:
    return message("template.on_server", "the server's {path}", path=path)


def _paths(kind: str, language: str, name: str) -> list[str]:
    folders = [f"{kind}/{language}"]
    if name != "catalogue":
        # Release 1.0.0 read en-US as en, and so took its templates from en/.
        folders += [f"{kind}/en", kind] if language == "en-US" else [kind]
    files = FILES.get(name, (f"{name}.docx",))
    return [f"{folder}/{file}".lower() for folder in folders for file in files]


def _key(path: str) -> str:
    # Windows and macOS, where templates are made, ignore case.
    return path.lower().removeprefix(FOLDER)


def _from_server(folder: Path, path: str) -> bytes | None:
    """Reads a file, if it exists. It walks listings, so no path can lead out of the folder."""
    try:
        for part in path.split("/"):
            found = [child for child in folder.iterdir() if child.name.lower() == part]
            if not found:
                return None
            folder = min(found)
        return folder.read_bytes()
    except OSError as error:
        text = message(
            "template.server_folder_unreadable",
            "The server's templates folder can't be read: {detail}: {name}.",
            detail=os_reason(error),
            name=folder.name,
        )
        raise Refusal(ErrorCode.TEMPLATE_ERROR, text) from None


def _digest(*pieces: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(piece).digest() for piece in pieces)).hexdigest()
