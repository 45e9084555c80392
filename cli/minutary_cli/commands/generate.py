"""`minutary generate`"""

from pathlib import Path
from typing import Annotated

import typer

Token = Annotated[
    str | None,
    typer.Option(envvar="MINUTARY_TOKEN", help="A bearer token or API key for the gateway."),
]


def generate(
    folder: Annotated[Path, typer.Argument(help="The meeting's folder, file or zip.")],
    out: Annotated[Path, typer.Option(file_okay=False, help="Where the documents go.")],
    pdf: Annotated[bool, typer.Option("--pdf", help="Also write each as PDF/A.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite documents that someone has edited.")
    ] = False,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Have this gateway do the work.")
    ] = None,
    token: Token = None,
) -> None:
    """Make a meeting's protocol and extracts. Run again, it remakes only what has changed."""
    from minutary_cli.generating.options import GenerateOptions
    from minutary_cli.generating.warning import print_warning

    order = GenerateOptions(folder, out, pdf, force)
    if server:
        from minutary_cli.generating.remote import generate_remotely

        record = generate_remotely(order, server, token)
    else:
        from minutary_cli.generating.local import generate_locally

        record = generate_locally(order)

    for warning in record.warnings:
        print_warning(warning)
    reused = sum(question.reused for question in record.questions)
    signed = ", finalized" if record.finalized_at else ""
    typer.echo(f"Protocol  {out / 'protocol.docx'} (version {record.version}{signed})")
    typer.echo(
        f"Extracts  {out / 'extracts'} ({len(record.questions) - reused} made, {reused} reused)"
    )
