"""`minutary verify`"""

from pathlib import Path
from typing import Annotated

import typer

from minutary.locales.messages import message, plural
from minutary_cli.commands.parameters import Language
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say

NAMED = 8
_PATH = message("help.verify.path", "An output folder, or an archive: a zip, or unpacked.")
_TRUST = message("help.verify.trust", "The certificates of the authorities that you trust.")


@summary(
    message(
        "help.verify",
        "Check a folder or an archive against its checksums and signatures. Needs no server.",
    )
)
def verify(
    path: Annotated[Path, typer.Argument(help=_PATH)],
    trust: Annotated[Path | None, typer.Option(metavar="FILE.pem", help=_TRUST)] = None,
    language: Language = None,
) -> None:
    from minutary.errors import Problems
    from minutary.proof import verifying
    from minutary.signing.authorities import read_authorities
    from minutary.signing.settings import SignatureSettings
    from minutary_cli.generating.output import written_in
    from minutary_cli.signature_lines import print_signatures

    settings = SignatureSettings(signature_authorities=trust) if trust else SignatureSettings()
    read_authorities(settings.signature_authorities)
    report = verifying.verify(path, settings, written_in(path))
    print_signatures(report.signatures)
    if report.unsigned and (report.signatures or settings.signature_authorities):
        text = message(
            "verify.unsigned",
            "Only their checksums vouch for the files that nobody has signed ({count:,} in all): "
            "{files}.",
            count=len(report.unsigned),
            files=[*report.unsigned[:NAMED], *["…"] * (len(report.unsigned) > NAMED)],
        )
        say(text, err=True)
    if report.unlisted:
        text = message(
            "verify.unlisted",
            "Not checked, as the record has no checksum of them: {files}.",
            files=report.unlisted,
        )
        say(text, err=True)
    if report.problems:
        raise Problems(report.problems)
    say(
        plural(
            "verify.done",
            "{count:,} file is as recorded.",
            "{count:,} files are as recorded.",
            report.files,
        )
    )
