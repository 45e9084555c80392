"""`minutary dead-letters`"""

from typing import TYPE_CHECKING, Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.help_pages import summary
from minutary_cli.inspecting.formatting import printable
from minutary_cli.terminal import say

if TYPE_CHECKING:
    from minutary.messaging.dead_letter import DeadLetter


@summary(
    message(
        "help.dead_letters",
        "List the messages that no service could handle, or send some of them again.",
    )
)
def dead_letters(
    replay: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Send this one to its topic again. Repeat for more."),
    ] = None,
) -> None:
    import asyncio

    from minutary.messaging.kafka.dead_letters import read_dead_letters, replay_dead_letters
    from minutary.messaging.kafka.settings import KafkaSettings

    settings = KafkaSettings()
    if replay:
        asyncio.run(replay_dead_letters(settings, replay))
        say(message("dead_letters.replayed", "Sent again: {ids}.", ids=replay))
        return
    letters = asyncio.run(read_dead_letters(settings))
    say(
        "\n".join(map(_line, letters))
        or message("dead_letters.empty", "There are no dead letters.")
    )


def _line(letter: "DeadLetter") -> str:
    original = letter.original
    about = f"{original.topic}  task {original.task_id or 'unknown'}" if original else "cut short"
    return printable(f"{letter.id}  {letter.at}  {letter.service}  {about}  {letter.reason}")
