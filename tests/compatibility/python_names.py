"""Lists the public Python names of the Minutary that is importable, and compares two such lists.

To record a release, run this file with that release's source on PYTHONPATH, and save what it prints
as `python/<release>.json`.
"""

import ast
import dataclasses
import inspect
import json
from enum import Enum
from functools import cached_property
from importlib import import_module

from pydantic import BaseModel

WITH_ALL = (
    "minutary",
    "minutary.client",
    "minutary.documents.extract",
    "minutary.events",
    "minutary.meeting",
    "minutary.word",
    "minutary_cli.sandbox",
)
WHOLLY_PUBLIC = (
    "minutary.errors",
    "minutary.journal",
    "minutary.limits",
    "minutary.record",
    "minutary.replies",
    "minutary.stored_file",
    "minutary.task",
)
PROTOCOLS = {"__call__", "__enter__", "__exit__", "__aenter__", "__aexit__", "__iter__", "__len__"}
POSITIONAL = "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"
NAMED = "POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY"


def public_names():
    """For each module, the names that it offers. What it merely imports is not among them."""
    names = {name: getattr(import_module(name), "__all__", []) for name in WITH_ALL}
    for name in WHOLLY_PUBLIC:
        module = import_module(name)
        code = ast.parse(inspect.getsource(module))
        imports = [each for each in code.body if isinstance(each, ast.Import | ast.ImportFrom)]
        imported = {alias.asname or alias.name for each in imports for alias in each.names}
        names[name] = [each for each in vars(module) if each[0] != "_" and each not in imported]
    return names


def describe_path(module, name):
    """What a caller may rely on in `module.name`, by dotted path. Empty if there is none."""
    found = import_module(module)
    return dict(describe(f"{module}:{name}", getattr(found, name))) if hasattr(found, name) else {}


def describe(path, value):
    if not inspect.isclass(value) or not _is_ours(value):
        yield path, _callable(value) if inspect.isroutine(value) else _value(value)
        return
    bases = [base.__name__ for base in value.__mro__[1:]]
    if issubclass(value, Enum):
        yield path, {"is": "enum"}
        yield from ((f"{path}.{n}", _value(each.value)) for n, each in value.__members__.items())
    elif issubclass(value, BaseModel):
        fields = value.model_fields
        yield path, {"is": "model", "required": [n for n in fields if fields[n].is_required()]}
        for name, field in fields.items():
            yield f"{path}.{name}", {"is": "field", "alias": field.serialization_alias or name}
    else:
        caught_as = {"bases": bases} if issubclass(value, Exception) else {}
        built = "__new__" if issubclass(value, tuple) else "__init__"
        own = built in {name for base in _our_classes(value) for name in vars(base)}
        parameters = _parameters(getattr(value, built))[1:] if own else []
        yield path, {"is": "class", "parameters": parameters, **caught_as}
        if dataclasses.is_dataclass(value):
            names = [each.name for each in dataclasses.fields(value) if each.name[0] != "_"]
            yield from ((f"{path}.{name}", {"is": "attribute"}) for name in names)
    for name in sorted({name for base in _our_classes(value) for name in vars(base)}):
        if (name[0] != "_" or name in PROTOCOLS) and not name.startswith("model_"):
            member = inspect.getattr_static(value, name)
            if isinstance(member, property | cached_property) or inspect.isdatadescriptor(member):
                yield f"{path}.{name}", {"is": "attribute"}
            elif inspect.isroutine(member):
                yield f"{path}.{name}", _callable(getattr(value, name))


def breaks(old, new):
    """Each way in which code that was written for `old` would fail with `new`."""
    for path, was in old.items():
        if (now := new.get(path)) is None:
            yield f"{path} is gone"
            continue
        for key in ("is", "alias", "value"):
            if key in was and was[key] != now.get(key) and not _still_read(was, now):
                yield f"{path}: `{key}` was {was[key]!r}, and is {now.get(key)!r}"
        for name in sorted({*now.get("required", ())} - {*was.get("required", ())}):
            yield f"{path} now requires {name}"
        for name in sorted({*was.get("bases", ())} - {*now.get("bases", ())}):
            yield f"{path} is no longer a {name}"
        if "parameters" in was and "parameters" in now:
            yield from (f"{path} {how}" for how in _changed(was["parameters"], now["parameters"]))


def _still_read(was, now):
    return (was["is"], now["is"]) == ("attribute", "field")


def _changed(old, new):
    before, after = ({each[0]: each for each in parameters} for parameters in (old, new))
    for place, (name, kind, *default) in enumerate(old):
        now = after.get(name) if kind in NAMED else next(iter(new[place:]), None)
        if now is None or (kind in NAMED and now[1] not in NAMED):
            yield f"no longer takes {name}"
        elif kind in POSITIONAL and (new.index(now) != place or now[1] not in POSITIONAL):
            yield f"takes {name} in another place"
        elif default and now[2:] != default:
            yield f"has lost or changed the default of {name}"
    for name, kind, *default in new:
        if name not in before and not default and kind in NAMED:
            yield f"now requires {name}"


def _callable(function):
    kind = "coroutine" if inspect.iscoroutinefunction(function) else "function"
    return {"is": kind, "parameters": _parameters(function)}


def _parameters(function):
    """Each is its name, its kind and, if it has one, its default."""
    return [
        [each.name, each.kind.name, *([] if each.default is each.empty else [_plain(each.default)])]
        for each in inspect.signature(function).parameters.values()
    ]


def _value(value):
    return {"is": "value", "value": value} if isinstance(value, str | int) else {"is": "value"}


def _plain(default):
    return default if isinstance(default, str | int | float | None) else "..."


def _is_ours(kind):
    return kind.__module__.startswith("minutary")


def _our_classes(kind):
    return filter(_is_ours, kind.__mro__)


if __name__ == "__main__":
    lines = [
        f"{json.dumps(path)}: {json.dumps(facts)}"
        for module, names in public_names().items()
        for name in sorted(names)
        for path, facts in describe_path(module, name).items()
    ]
    print("{\n" + ",\n".join(lines) + "\n}")
