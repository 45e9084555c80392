"""Cases for `memory`: meetings that are large in members and questions, or in `extra`."""

import shutil
import zipfile
from io import BytesIO
from pathlib import Path
from random import Random

from minutary.client import ApiError
from minutary.limits import MB, Limits
from minutary.meeting import Meeting
from minutary.store.revision import Revision
from tests.console.helpers import Visitor
from tests.support.meetings import MeetingFolder
from tests.support.systems import System

PATIENCE = 3600


def many_versions(system: System, members: int, questions: int, versions: int) -> None:
    """Generate versions that differ in one question, then download the folder and upload it."""
    meeting = _large(system, members, questions)
    for place, question in enumerate(meeting.questions):
        question["votes"] = {"all": "for", _id(place % members): "against"}
    client, agenda_id, made = system.client, None, set()
    for version in range(versions):
        meeting.questions[0]["title"] = f"Crane 1, offer {version}"
        agenda_id = client.upload(meeting.save(), agenda_id).agenda_id
        task = client.wait(client.submit(agenda_id), PATIENCE)
        assert task.protocol_id, task
        made.add(task.protocol_id)
    assert len(made) == versions
    _download_and_upload(system, str(agenda_id))


def divided_votes(system: System, members: int, questions: int) -> None:
    """Upload a sheet of random votes, which no shorthand shortens; download it and upload that."""
    meeting, random = _large(system, members, questions), Random(0)
    rows = [["Question", *map(_id, range(members))]] + [
        [question["number"], *random.choices(("for", "against", "abstain"), k=members)]
        for question in meeting.questions
    ]
    (meeting.path / "votes.csv").write_text("\n".join(map(",".join, rows)))
    meeting.data["votesFile"] = "votes.csv"
    _download_and_upload(system, str(system.client.upload(meeting.save()).agenda_id))


def huge_extra(system: System) -> None:
    """Upload the largest `extra` that is accepted and generate it; then three that are refused."""
    meeting, client, limits = MeetingFolder(system.folder / "meeting"), system.client, Limits()
    meeting.data["extra"] = {"rows": [{"a": []}] * (limits.max_meeting_values // 2 - 100)}
    task = client.wait(client.submit(client.upload(meeting.save()).agenda_id), PATIENCE)
    assert task.protocol_id, task
    for item, characters_each in (([], 4), (0, 3), (0, 6)):
        rows = [item] * ((limits.max_meeting_bytes - MB) // characters_each)
        meeting.data["extra"] = {"rows": rows}
        assert "values" in _refusal(system, meeting)


def _refusal(system: System, meeting: MeetingFolder) -> str:
    """Sends a zip: the client would refuse the folder itself."""
    packed = Path(shutil.make_archive(str(system.folder / "refused"), "zip", meeting.save()))
    try:
        system.client.upload(packed.read_bytes())
    except ApiError as refusal:
        return str(refusal)
    raise AssertionError("the upload was accepted")


def _id(seat: int) -> str:
    return f"shareholder-{seat:04}"


def _large(system: System, members: int, questions: int) -> MeetingFolder:
    roster = [{"id": _id(seat), "name": f"Ruth Ames{seat}"} for seat in range(members)]
    roster[0]["role"] = "chair"
    meeting = MeetingFolder(system.folder / "meeting", 0, members=roster)
    meeting.questions.extend(
        {"number": str(number), "title": f"Crane {number}", "decision": f"Buy crane {number}."}
        for number in range(1, questions + 1)
    )
    return meeting


def _download_and_upload(system: System, agenda_id: str) -> None:
    with Visitor(system.url) as visitor:
        visitor.get(f"/meetings/{agenda_id}", timeout=PATIENCE).raise_for_status()
        answer = visitor.get(f"/meetings/{agenda_id}/folder", timeout=PATIENCE).raise_for_status()
    again = system.folder / "again"
    zipfile.ZipFile(BytesIO(answer.content)).extractall(again)
    uploaded = system.client.upload(again)
    assert not uploaded.problems, uploaded.problems
    *_, before, after = _stored(system, "revision.json")
    assert _meeting_in(before) == _meeting_in(after), "the folder gave another meeting"
    print(f"  The folder: {len(answer.content) / MB:.1f} MB")
    for name in ("revision.json", "snapshot.json"):
        for file in _stored(system, name)[-1:]:
            print(f"  A stored {name}: {file.stat().st_size / MB:.1f} MB")


def _stored(system: System, name: str) -> list[Path]:
    return sorted(
        (system.folder / "files").rglob(f"*{name}"), key=lambda file: file.stat().st_mtime
    )


def _meeting_in(revision: Path) -> Meeting:
    return Revision.model_validate_json(revision.read_bytes()).meeting
