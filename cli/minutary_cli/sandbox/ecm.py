"""A minimal stand-in ECM: it assigns its own keys, and has no listing and no ETags."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

from fastapi import FastAPI, HTTPException, Response, UploadFile
from fastapi.responses import StreamingResponse

from minutary.errors import Refusal
from minutary.limits import MB, Limits
from minutary.meeting import open_folder

_OWN_KEY = re.compile(r"doc-[0-9a-f]{32}")
_BYTES = "application/octet-stream"


def ecm(folder: Path, saved: Path, limits: Limits) -> FastAPI:
    """Serves the meeting's files read-only, by their paths, and stores uploads in `saved`."""
    app = FastAPI(openapi_url=None)

    def upload_at(key: str) -> Path | None:
        return saved / key if _OWN_KEY.fullmatch(key) and (saved / key).exists() else None

    @app.get("/files/{key:path}")
    def load(key: str) -> Response:
        if file := upload_at(key):
            return _download(file)
        try:
            with open_folder(folder, limits) as meeting:
                return Response(meeting.read(key, limits.max_upload_bytes), media_type=_BYTES)
        except Refusal:
            raise HTTPException(404) from None

    @app.post("/files", status_code=201)
    def save(file: UploadFile, response: Response) -> dict[str, str]:
        key = f"doc-{uuid4().hex}"
        with (saved / key).open("xb") as target:
            shutil.copyfileobj(file.file, target)
        response.headers["Location"] = f"/files/{key}"
        return {"key": key}

    @app.delete("/files/{key:path}", status_code=204)
    def delete(key: str) -> None:
        if not (file := upload_at(key)):
            raise HTTPException(404 if _OWN_KEY.fullmatch(key) else 403)
        file.unlink(missing_ok=True)

    return app


def _download(path: Path) -> Response:
    """Sends a file without the ETag that `FileResponse` would add."""
    if path.stat().st_size <= MB:
        return Response(path.read_bytes(), media_type=_BYTES)

    def pieces() -> Iterator[bytes]:
        with path.open("rb") as file:
            while piece := file.read(MB):
                yield piece

    return StreamingResponse(pieces(), media_type=_BYTES)
