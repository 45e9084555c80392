"""Writes the documents and their PDFs. An incomplete PDF is left out, and fails the run."""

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
    made: Converted | MinutaryError | None,
) -> ProtocolRecord:
    """Returns the record with the PDFs' warnings added, for the command to show.

    The Word files are written even if `made` is the error that kept any PDF from being made.
    """
    pdfs = made if isinstance(made, Converted) else Converted()
    record = output.write(record, documents, pdfs.pdfs)
    warnings = (*record.warnings, *pdfs.warnings)
    if isinstance(made, MinutaryError) or pdfs.problems:
        for warning in warnings:
            warn(warning)
        text = message(
            "output.word_files_whole",
            "The Word files are in {folder}, and they are whole.",
            folder=output.root,
        )
        say(text, err=True)
        raise made if isinstance(made, MinutaryError) else Problems(pdfs.problems)
    return record.model_copy(update={"warnings": warnings})
