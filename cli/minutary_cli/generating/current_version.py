"""Opens the version that an output folder shows, for the commands that follow `generate`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.record import StoredProtocol
from minutary_cli.generating.output import STATE, OutputFolder

if TYPE_CHECKING:
    from minutary.store.database import Database


@contextmanager
def unedited_output(out: Path, but: Iterable[Path] = ()) -> Iterator[tuple[OutputFolder, UUID]]:
    """Locks a folder that is as `generate` wrote it. Yields it with its protocol's id."""
    text = message(
        "finalize.no_protocol", "{folder} holds no protocol. Run `minutary generate`.", folder=out
    )
    nothing = Refusal(ErrorCode.NOT_FOUND, text)
    if not (out / STATE).is_dir():
        raise nothing
    with OutputFolder.locked(out) as output:
        protocol_id = output.manifest.protocol_id
        if protocol_id is None:
            raise nothing
        if output.manifest.half_written:
            text = message(
                "finalize.half_written",
                "The last run left {folder} half written. Run `minutary generate` again first.",
                folder=out,
            )
            raise Refusal(ErrorCode.CONFLICT, text)
        allowed = {path.resolve() for path in but}
        if edited := [name for name in output.edited() if (out / name).resolve() not in allowed]:
            text = message(
                "finalize.edited",
                "{file} was edited, so it is not what would be recorded as signed. "
                "Make the change in the meeting or its drafts, and generate with --force.",
                file=out / edited[0],
            )
            raise Refusal(ErrorCode.CONFLICT, text)
        yield output, protocol_id


async def restored_protocol(
    database: "Database", output: OutputFolder, protocol_id: UUID
) -> StoredProtocol:
    """The version in the folder's own store, with any lost file put back from the folder."""
    from minutary.files.directory import DirectoryStore
    from minutary.files.verified import listing
    from minutary.store import protocols
    from minutary_cli.generating.restoring import restore_version

    async with database.read_only() as tx:
        protocol = await protocols.find(tx, protocol_id)
    if protocol is None:
        text = message(
            "finalize.record_lost",
            "{folder} has lost its record of this protocol.",
            folder=output.state,
        )
        raise Refusal(ErrorCode.NOT_FOUND, text)
    files = DirectoryStore(output.store_folder)
    if lost := await restore_version(database, files, output, protocol):
        text = message(
            "finalize.files_lost",
            "These files of version {version} are lost: {files}. "
            "Run `minutary generate` again first.",
            version=protocol.version,
            files=listing(lost),
        )
        raise Refusal(ErrorCode.SOURCE_NOT_FOUND, text)
    return protocol
