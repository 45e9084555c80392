"""Serves the style sheets, the scripts and the icon."""

import hashlib
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Response

from minutary.locales.messages import message
from minutary_gateway.console.cookies import YEAR
from minutary_gateway.rejection import not_found

# Not left to `mimetypes`: on Windows it asks the registry, which may call a script plain text.
MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}

router = APIRouter()


def address(name: str) -> str:
    return f"/static/{_content_hash()}/{name}"


@router.get("/static/{edition}/{name}")
async def asset(edition: str, name: str) -> Response:
    if name not in _contents():
        raise not_found(message("console.no_such_file", "There is no file {name}.", name=name))
    # During an upgrade, a page from one gateway may ask another, which has other files.
    caching = f"public, max-age={YEAR}, immutable" if edition == _content_hash() else "no-store"
    media_type = MEDIA_TYPES[name.rpartition(".")[2]]
    return Response(_contents()[name], headers={"Cache-Control": caching}, media_type=media_type)


@cache
def _contents() -> dict[str, bytes]:
    found = sorted((files(__package__) / "static").iterdir(), key=lambda file: file.name)
    return {file.name: file.read_bytes() for file in found}


@cache
def _content_hash() -> str:
    return hashlib.sha256(b"".join(_contents().values())).hexdigest()[:12]
