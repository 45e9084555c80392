"""`minutary sign`"""

from pathlib import Path
from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.commands.parameters import Language, OutputPath, Token
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say, translated

_CERTIFICATE = message(
    "help.sign.certificate",
    "Sign every PDF with this certificate. Its password is asked for, "
    "unless MINUTARY_CERTIFICATE_PASSWORD has it.",
)
_ATTACH = message(
    "help.sign.attach", "Take a signature made elsewhere: a signed PDF, or a .sig or .p7s file."
)


@summary(message("help.sign", "Sign the finalized version, or take a signature made elsewhere."))
def sign(
    out: OutputPath,
    certificate: Annotated[
        Path | None, typer.Option(metavar="FILE.p12", dir_okay=False, help=_CERTIFICATE)
    ] = None,
    attach: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", dir_okay=False, help=_ATTACH)
    ] = None,
    token: Token = None,
    language: Language = None,
) -> None:
    if bool(certificate) == bool(attach):
        text = message("usage.sign", "give either --certificate or --attach.")
        raise typer.BadParameter(translated(text))

    from minutary_cli.generating.signing import attach_to_output, sign_output
    from minutary_cli.signature_lines import print_signatures

    if certificate:
        added = sign_output(out, certificate, _ask_for_password, token)
    else:
        added = attach_to_output(out, attach or [], token)
    print_signatures(added)
    if not added:
        say(message("sign.already", "This certificate has already signed every document."))


def _ask_for_password() -> str:
    prompt = translated(message("sign.password", "The certificate's password"))
    return str(typer.prompt(prompt, "", hide_input=True, show_default=False, err=True))
