"""Writes the documents and their PDFs. An incomplete PDF is left out, and fails the run."""

from collections.abc import Callable

from minutary.errors import MinutaryError, Problems
from minutary.locales.messages import message
from minutary.pdf.result import Converted
from minutary.record import ProtocolRecord
from minutary_cli.generating.output import Documents, OutputFolder
from minutary_cli.generating.warning import warn
from minutary_cli.terminal import say


def write_with_pdfs(
    output: OutputFolder,
    record: ProtocolRecord,
    documents: Documents,
    convert: Callable[[Documents], Converted] | None,
) -> ProtocolRecord:
    """Returns the record with the PDFs' warnings added, for the command to show."""
    made = Converted()
    failure: MinutaryError | None = None

    def to_pdf(wanted: Documents) -> Documents:
        nonlocal made, failure
        assert convert is not None
        try:
            made = convert(wanted)
        except MinutaryError as error:
            failure = error  # The Word files are written all the same.
            return {}
        output.update_manifest(pdfs_to_remake=tuple(each.file for each in made.warnings))
        return made.pdfs

    output.write(record, documents, to_pdf if convert else None)
    warnings = (*record.warnings, *made.warnings)
    if failure or made.problems:
        for warning in warnings:
            warn(warning)
        text = message(
            "output.word_files_whole",
            "The Word files are in {folder}, and they are whole.",
            folder=output.root,
        )
        say(text, err=True)
        raise failure or Problems(made.problems)
    return record.model_copy(update={"warnings": warnings})
