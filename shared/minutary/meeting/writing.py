"""A meeting as YAML that a person can go on editing."""

import re
from typing import Any

from minutary.meeting.model import Meeting


def write_meeting(meeting: Meeting) -> str:
    """YAML that reads back as an equal meeting."""
    import yaml

    class Dumper(yaml.SafeDumper):
        def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
            super().increase_indent(flow, indentless=False)

        def represent_text(self, text: str) -> yaml.ScalarNode:
            # The reader takes a no-break space at the start of a line for indentation.
            style = (
                '"' if re.search(r"(?m)^[ -]*\xa0|:\xa0", text) else "|" if "\n" in text else None
            )
            return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    Dumper.add_representer(str, Dumper.represent_text)
    return yaml.dump(
        _as_typed(meeting), None, Dumper, allow_unicode=True, sort_keys=False, width=10**9
    )


def _as_typed(meeting: Meeting) -> dict[str, Any]:
    brief = meeting.model_dump(mode="json", exclude_defaults=True)
    brief["language"] = meeting.language
    # A rule that equals the default still outranks the committee type's, if it was given.
    brief["committee"].pop("rules", None)
    if rules := meeting.committee.rules.model_dump(mode="json", exclude_none=True):
        brief["committee"]["rules"] = rules
    brief["members"] = [
        ({"id": member.id} if member.id != member.name else {})
        | {key: value for key, value in typed.items() if key != "id"}
        for member, typed in zip(meeting.members, brief["members"], strict=True)
    ]
    if meeting.time and not meeting.time.second:
        brief["time"] = f"{meeting.time:%H:%M}"
    order = [field.alias for field in Meeting.model_fields.values()]
    return {key: brief[key] for key in order if key in brief}
