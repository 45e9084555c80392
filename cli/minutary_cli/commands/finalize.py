"""`minutary finalize`"""

from minutary.locales.messages import message
from minutary_cli.commands.parameters import Language, OutputPath, Token
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say


@summary(
    message(
        "help.finalize",
        "Mark the current version as signed. After that, a change needs a correction.",
    )
)
def finalize(
    out: OutputPath,
    token: Token = None,
    language: Language = None,
) -> None:
    from minutary_cli.generating.finalizing import finalize_output

    record = finalize_output(out, token)
    say(message("finalize.done", "Version {version} is finalized.", version=record.version))
