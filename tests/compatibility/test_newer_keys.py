"""Release 1.0.0 may read a stored meeting during an upgrade, and must not misread it."""

import subprocess
import sys

import pytest

from minutary.store.revision import Revision
from tests.meeting.samples import CLEAN, meeting_of
from tests.support.first_release import first_release
from tests.support.systems import clean_environment

NEWER = {
    "weight": CLEAN.replace("role: chair", "role: chair, weight: 5"),
    "proxy": CLEAN.replace("attended: false", "proxy: belov"),
    "count": CLEAN.replace("комитет}", "комитет, rules: {majority: {count: 1}}}"),
    "restricted": f"{CLEAN}    restricted: true\n",
    "invited": f"{CLEAN}    invited: [Носов Иван]\n",
    "remoteMethod": f"{CLEAN}remoteMethod: ВКС\n",
}
READ = """
import sys
from pydantic import ValidationError
from minutary.agendas.revision import Revision

for line in sys.stdin:
    try:
        print(Revision.model_validate_json(line).meeting.number)
    except ValidationError:
        print("refused")
"""


def revision_of(text):
    return Revision(meeting=meeting_of(text), files={}, templates={})


@pytest.mark.parametrize("key", [None, *NEWER])
def test_only_a_meeting_with_newer_keys_is_stored_in_the_newer_form(key):
    revision = revision_of(NEWER.get(key, CLEAN))
    assert ("members" in revision.model_dump()["meeting"]) == (key is None)
    assert Revision.model_validate_json(revision.model_dump_json()).meeting == revision.meeting


@pytest.mark.slow
def test_the_first_release_refuses_the_newer_form(tmp_path):
    stored = "\n".join(revision_of(text).model_dump_json() for text in (CLEAN, *NEWER.values()))
    environment = clean_environment(**first_release(tmp_path))
    script = [sys.executable, "-c", READ]
    read = subprocess.check_output(script, input=stored.encode(), env=environment)
    assert read.decode().split() == ["14/2026", *["refused"] * len(NEWER)]
