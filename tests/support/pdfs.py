import subprocess

from tests.support.programs import program


def pdf_text(content):
    """As it is laid out, with a form feed after each page."""
    return subprocess.check_output(
        [program("pdftotext"), "-layout", "-", "-"], input=content
    ).decode()
