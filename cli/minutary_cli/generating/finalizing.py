"""Marks an output folder's version as signed, in its own store or on its server."""

import asyncio
from pathlib import Path
from uuid import UUID

from minutary.record import RECORD, ProtocolRecord
from minutary_cli.generating.current_version import restored_protocol, unedited_output
from minutary_cli.generating.local_user import local_user
from minutary_cli.generating.output import OutputFolder


def finalize_output(out: Path, token: str | None) -> ProtocolRecord:
    with unedited_output(out) as (output, protocol_id):
        if server := output.manifest.server:
            from minutary.client import Client

            with Client(server, token) as client:
                record = client.finalize(protocol_id)
        else:
            record = asyncio.run(_finalize_embedded(output, protocol_id))
        if (out / RECORD).exists():
            shown = ProtocolRecord.model_validate_json((out / RECORD).read_bytes())
            output.rewrite_record(shown.model_copy(update={"finalized_at": record.finalized_at}))
    return record


async def _finalize_embedded(output: OutputFolder, protocol_id: UUID) -> ProtocolRecord:
    from minutary.store import protocols
    from minutary_cli.wiring.embedded import embedded_database

    async with embedded_database(output.state) as database:
        protocol = await restored_protocol(database, output, protocol_id)
        async with database.begin() as tx:
            return (await protocols.finalize(tx, protocol, local_user())).record
