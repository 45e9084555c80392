"""Finds the templates and the settings that a stored meeting uses, wherever they come from."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from uuid import UUID

from minutary.documents import editor_jobs
from minutary.documents.builtin import PAPERS
from minutary.documents.settings import DocumentSettings
from minutary.documents.template_set import FILES, FOLDER, TEMPLATES, find_files, template_paths
from minutary.errors import Problem
from minutary.files import verified
from minutary.locales import BUILT_IN
from minutary.locales.messages import message
from minutary.meeting.plain_data import Document
from minutary.store.backend import Backend
from minutary.store.revision import Revision
from minutary_gateway.access import Caller
from minutary_gateway.operations import spooling
from minutary_gateway.operations.downloads import Download
from minutary_gateway.operations.revisions import Revisions
from minutary_gateway.operations.workers import Workers
from minutary_gateway.rejection import not_found

SETTINGS = "settings"
NAMES = (*TEMPLATES, *PAPERS, "catalogue", SETTINGS)


@dataclass(frozen=True)
class TemplateFile:
    origin: Literal["own", "server", "built_in"]
    path: str
    """Where in the meeting's folder it is, or where one would go that replaces it."""
    content: bytes | None
    """None for one that is built in."""


@dataclass(frozen=True)
class InUse:
    templates: dict[str, TemplateFile]
    """By their names in `NAMES`."""
    settings: Document
    settings_path: str
    problems: Sequence[Problem]
    """Those of the settings, each with the path of its key."""


@dataclass(frozen=True)
class Templates:
    backend: Backend
    revisions: Revisions
    workers: Workers

    async def in_use(self, caller: Caller, revision: Revision) -> InUse:
        files = await self._files(revision)
        file = files.pop(SETTINGS)
        if not file.content:
            return InUse(files, {}, file.path, [])
        settings, problems = await self.workers.check(
            caller, editor_jobs.read_settings, file.content, file.path, time_factor=1
        )
        return InUse(files, settings, file.path, problems)

    async def starting_settings(self, kind: str) -> dict[str, bytes]:
        """The file that turns trimming on for a new meeting, unless the server has settings."""
        for language in BUILT_IN:
            if SETTINGS in await asyncio.to_thread(
                find_files, kind, language, {}, _server_folder()
            ):
                return {}
        return {f"{FOLDER}default/{_file_name(SETTINGS)}": settings_file({"trim": "auto"})}

    async def download(self, caller: Caller, agenda_id: UUID, name: str) -> Download:
        """A template that the meeting uses, ready to be changed."""
        _, revision = await self.revisions.latest(caller, agenda_id)
        files = await self._files(revision)
        if name not in files or name == SETTINGS:
            text = message("api.no_such_template", "There is no template {name}.", name=name)
            raise not_found(text)
        language, catalogue = revision.meeting.language, files["catalogue"].content
        content = files[name].content or await self.workers.check(
            caller, editor_jobs.builtin_file, name, language, catalogue, time_factor=1
        )
        file = await spooling.written(content)
        return Download(_file_name(name), "application/octet-stream", file, lambda event: None)

    async def _files(self, revision: Revision) -> dict[str, TemplateFile]:
        kind, language = revision.meeting.committee.type, revision.meeting.language
        names = template_paths(revision.templates, kind, language, NAMES)
        own = {n: await verified.load(self.backend.files, revision.templates[n]) for n in names}
        found = await asyncio.to_thread(find_files, kind, language, own, _server_folder(), NAMES)
        paths = {f"{FOLDER}{name}".lower(): FOLDER + name for name in names}

        def file(name: str) -> TemplateFile:
            place, content = found.get(name, ("", None))
            if place in paths:
                return TemplateFile("own", paths[place], content)
            # Templates are written in one language, and settings in none.
            folder = kind if name == SETTINGS else f"{kind}/{language}"
            path = f"{FOLDER}{folder}/{_file_name(name)}"
            return TemplateFile("server" if place else "built_in", path, content)

        return {name: file(name) for name in NAMES}


def settings_file(settings: Document) -> bytes:
    import yaml

    return yaml.safe_dump(settings, allow_unicode=True, sort_keys=False).encode()


def _file_name(name: str) -> str:
    return FILES[name][0] if name in FILES else f"{name}.docx"


def _server_folder() -> Path | None:
    return DocumentSettings().templates_dir
