"""Every Python name that a release offered is still at its path, and takes the same arguments."""

import json
from pathlib import Path

import pytest
from pydantic import create_model

from tests.compatibility.python_names import breaks, describe, describe_path

RECORDS = Path(__file__).parent / "python"


@pytest.mark.parametrize("release", sorted(file.stem for file in RECORDS.iterdir()))
def test_released_names_keep_working(release):
    released = json.loads((RECORDS / f"{release}.json").read_bytes())
    today = {}
    for module, name in (path.split(":") for path in released):
        if "." not in name:
            today |= describe_path(module, name)

    assert "minutary.client:Client.upload" in released
    assert list(breaks(released, today)) == []


def compare(old, new):
    return list(breaks(dict(describe("it", old)), dict(describe("it", new))))


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (lambda a, b=1, c=2, *, d=3: None, []),
        (lambda a: None, ["it no longer takes b"]),
        (lambda a, c=2, b=1: None, ["it takes b in another place"]),
        (lambda a, *, b=1: None, ["it takes b in another place"]),
        (lambda a, b=2: None, ["it has lost or changed the default of b"]),
        (lambda a, b=1, *, c: None, ["it now requires c"]),
    ],
)
def test_a_function_may_only_gain_parameters_with_defaults(new, expected):
    assert compare(lambda a, b=1: None, new) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"a": int, "b": (int, 0)}, []),
        ({"a": int, "b": int}, ["it now requires b"]),
        ({}, ["it.a is gone"]),
    ],
)
def test_a_model_may_only_gain_fields_with_defaults(fields, expected):
    old, new = (create_model("It", __module__="minutary", **each) for each in ({"a": int}, fields))

    assert compare(old, new) == expected
