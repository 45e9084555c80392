"""Writing the documents with their PDFs. One that is not whole is left out, and the run fails."""

from collections.abc import Callable

import typer

from minutary.errors import Problems
from minutary.pdf.result import Converted
from minutary.record import ProtocolRecord
from minutary_cli.generating.output import Documents, OutputFolder
from minutary_cli.generating.warning import warn


def write_with_pdfs(
    output: OutputFolder,
    record: ProtocolRecord,
    documents: Documents,
    convert: Callable[[Documents], Converted] | None,
) -> ProtocolRecord:
    """The record, with the warnings about the PDFs added for showing."""
    made = Converted()

    def to_pdf(wanted: Documents) -> Documents:
        nonlocal made
        assert convert is not None
        made = convert(wanted)
        output.note(pdfs_to_remake=tuple(each.file for each in made.warnings))
        return made.pdfs

    output.write(record, documents, to_pdf if convert else None)
    warnings = (*record.warnings, *made.warnings)
    if made.problems:
        for warning in warnings:
            warn(warning)
        typer.echo(f"The Word files are in {output.root}, and they are whole.", err=True)
        raise Problems(made.problems)
    return record.model_copy(update={"warnings": warnings})
