import subprocess

from minutary.pdf import converting
from minutary.pdf.settings import OfficeSettings
from tests.support.programs import program


def pdf_text(content):
    """As it is laid out, with a form feed after each page."""
    return subprocess.check_output(
        [program("pdftotext"), "-layout", "-", "-"], input=content
    ).decode()


def to_pdfs(folder, **contents):
    """What Minutary makes of these Word files, each named by its keyword."""
    documents = {name: folder / f"{name}.docx" for name in contents}
    for name, path in documents.items():
        path.write_bytes(contents[name])
    return converting.to_pdfs(documents, folder, OfficeSettings())
