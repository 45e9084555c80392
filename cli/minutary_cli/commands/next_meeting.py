"""`minutary next`"""

from pathlib import Path
from typing import Annotated

import typer

from minutary.locales.messages import message, plural
from minutary_cli.commands.init import write_new
from minutary_cli.commands.parameters import Language, MeetingPath
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say

SCHEMA = "meeting.schema.json"
_NEW_FOLDER = message("help.next.folder", "The folder to write the next meeting into.")


@summary(
    message(
        "help.next",
        "Write the next meeting: the same committee, members and templates, and the deferred "
        "questions.",
    )
)
def next_meeting(
    folder: MeetingPath,
    new_folder: Annotated[Path, typer.Argument(help=_NEW_FOLDER)],
    language: Language = None,
) -> None:
    from minutary.documents.jobs import plan_next
    from minutary.documents.settings import DocumentSettings
    from minutary.errors import Problems
    from minutary.limits import Limits
    from minutary.meeting import open_folder, read_meeting
    from minutary.meeting.plain_data import as_document
    from minutary.meeting.yaml_writer import as_yaml

    limits, server_templates = Limits(), DocumentSettings().templates_dir
    with open_folder(folder, limits) as old:
        reading = read_meeting(old, limits)
        if (meeting := reading.meeting) is None:
            raise Problems(reading.problems)
        document, drafts = plan_next(meeting, as_document(meeting), old, server_templates, limits)
        names = [*drafts, *old.names("templates"), *filter(old.exists, [SCHEMA])]
        files = {name: old.read(name, limits.max_word_bytes) for name in names}
    header = f"# yaml-language-server: $schema={SCHEMA}\n" if SCHEMA in files else ""
    files["meeting.yaml"] = (header + as_yaml(document)).encode()
    write_new(new_folder, files)
    typer.echo("\n".join(str(new_folder / name) for name in sorted(files)))
    typer.echo()
    say(
        plural(
            "next.written",
            "{count} deferred question was carried over. In meeting.yaml, check the number, and "
            "add the date, the new questions and who was absent.",
            "{count} deferred questions were carried over. In meeting.yaml, check the number, and "
            "add the date, the new questions and who was absent.",
            len(document["questions"]),
        )
    )
