"""`minutary dead-letters`"""

from typing import TYPE_CHECKING, Annotated

import typer

from minutary_cli.inspecting.layout import printable

if TYPE_CHECKING:
    from minutary.messaging.dead_letter import DeadLetter


def dead_letters(
    replay: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Send this one to its topic again. Repeat for more."),
    ] = None,
) -> None:
    """List the messages that no service could handle, or send some of them again."""
    import asyncio

    from minutary.messaging.kafka.dead_letters import read_dead_letters, replay_dead_letters
    from minutary.messaging.kafka.settings import KafkaSettings

    settings = KafkaSettings()
    if replay:
        asyncio.run(replay_dead_letters(settings, replay))
        typer.echo(f"Sent again: {', '.join(replay)}.")
        return
    letters = asyncio.run(read_dead_letters(settings))
    typer.echo("\n".join(map(_line, letters)) or "There are no dead letters.")


def _line(letter: "DeadLetter") -> str:
    original = letter.original
    about = f"{original.topic}  task {original.task_id or 'unknown'}" if original else "cut short"
    return printable(f"{letter.id}  {letter.at}  {letter.service}  {about}  {letter.reason}")
