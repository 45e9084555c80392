"""`python -m minutary_gateway.contracts FOLDER` writes both documents there."""

from argparse import ArgumentParser
from pathlib import Path

from minutary_gateway.contracts import DOCUMENTS, text_of

parser = ArgumentParser(description="Write the OpenAPI and AsyncAPI documents.")
parser.add_argument("folder", type=Path)
folder = parser.parse_args().folder
folder.mkdir(parents=True, exist_ok=True)
for name in DOCUMENTS:
    (folder / name).write_text(text_of(name), encoding="utf-8", newline="\n")
