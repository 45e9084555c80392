"""Names a field and its value in the forms' own words, for a problem, a clash or a change."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from minutary.locales.messages import located, message
from minutary.locales.translation import translate
from minutary.meeting.field_errors import question_name
from minutary.meeting.plain_data import REF
from minutary_gateway.console.editor.controls import Choice, Control, File, Tick
from minutary_gateway.console.editor.groups import Group
from minutary_gateway.console.editor.layouts import MEMBERS, PARTICULARS, SETTINGS, question_layout
from minutary_gateway.console.labels import label
from minutary_gateway.console.remarks import Remark

_MEETING, _QUESTION = Group("", parts=(PARTICULARS, MEMBERS, SETTINGS)), question_layout()
_BY_MEMBER = re.compile(r"(.*?)\.(votes|ballots)\.(.+)")
_MOST_LINES = 12


def field_names(path: str, names: Mapping[str, str], language: str) -> list[str]:
    """The labels that lead to a field. A question's fields are named from that question on."""
    if by_member := _BY_MEMBER.fullmatch(path):
        holder, key, voter = by_member.groups()
        labels = [
            *field_names(holder, names, language),
            label("field", key),
            names.get(voter, voter),
        ]
    else:
        labels = [step if isinstance(step, str) else step.label for step in _trail(path)]
        whole_list = path in ("questions", "correction") or path.endswith("].votes")
        labels += [label("field", path.rpartition(".")[2])] if whole_list else []
    return [translate(each, language) for each in labels]


def labelled_message(remark: Remark, names: Mapping[str, str], language: str) -> str:
    """The remark's message, with its field's labels in place of the meeting file's keys."""
    problem = remark.problem
    if not (remark.names_keys and problem.path):
        return problem.message
    labels = field_names(problem.path, names, language)
    # A misspelt key has no label, and must be named as it was typed.
    if problem.id == "key.unknown" or not (labels or problem.path.endswith("]")):
        return problem.message
    if problem.question:
        labels.insert(0, translate(question_name(problem.question), language))
    return located(" › ".join(labels), remark.clause) if labels else problem.message


def value_text(path: str, value: Any, names: Mapping[str, str], base: Any, language: str) -> str:
    """Of an entry or a list, only the parts that differ from `base` are given, one on each line."""
    if path.startswith("files.") and value is not None:
        return translate(message("editor.value.new_file", "A new file"), language)
    depth, lines = len(field_names(path, names, language)), []
    for place, leaf in _leaves(path, value, base):
        where = " › ".join(field_names(place, names, language)[depth:])
        text = translate(_leaf_text(place, leaf, dict(names)), language)
        lines.append(f"{where}: {text}" if where else text)
    shown = [*lines[:_MOST_LINES], "…"] if len(lines) > _MOST_LINES else lines
    return "\n".join(shown) or "—"


def _leaves(path: str, value: Any, base: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        before = dict(enumerate(base)) if isinstance(base, list) else {}
        for at in {**dict(enumerate(value)), **before}:
            item = value[at] if at < len(value) else None
            if item != before.get(at):
                yield from _leaves(f"{path}[{at}]", item, before.get(at))
    elif isinstance(value, dict):
        keys = base if isinstance(base, dict) else {}
        for key in {**value, **keys}:
            if value.get(key) != keys.get(key) and key != REF:
                yield from _leaves(f"{path}.{key}", value.get(key), keys.get(key))
    elif value is not None or base is not None:
        yield path, value


def _leaf_text(path: str, value: Any, names: dict[str, str]) -> str:
    if value is None:
        return label("state", "removed")
    if (by_member := _BY_MEMBER.fullmatch(path)) and by_member[2] == "votes":
        return label("vote", value)
    match [*_trail(path)][-1:]:
        case [Choice() as choice]:
            return choice.options(text := choice.text(value, names))[text]
        case [Tick() as tick]:
            return label("tick", tick.text(value, names))
        case [File()]:
            return str(value).rpartition("/")[2]
        case [Control() as control]:
            return control.text(value, names)
    return str(value)


def _trail(path: str) -> Iterator[Control | str]:
    steps = [int(at) if at else key for at, key in re.findall(r"\[(\d+)]|([^.\[]+)", path)]
    return _QUESTION.trail(steps[2:]) if steps[:1] == ["questions"] else _MEETING.trail(steps)
