"""The tasks, and the protocols that a system with no faults makes of them."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from uuid import UUID, uuid4

from minutary.client import ApiError, Unreachable
from tests.support.meetings import MeetingFolder, text_in
from tests.support.systems import running_embedded
from tests.support.waiting import wait_until

SIZES = (2, 3, 6)
CALLERS = 5
TASK_SECONDS = 600


@dataclass(frozen=True)
class Submitted:
    task_id: UUID
    may_read: tuple[str, ...] = ()
    """The texts that its protocol may have."""
    failure: tuple[str, str] | None = None
    """The code and the question, for a task that must fail."""


@dataclass
class Agenda:
    id: UUID
    meeting: MeetingFolder
    """As it was last uploaded."""
    unchecked: list[Submitted] = field(default_factory=list)
    damaged: bool = False


def despite_outages(call):
    answers = []

    def answered():
        try:
            answers.append(call())
        except (Unreachable, ApiError) as error:
            if isinstance(error, ApiError) and error.status != 503:
                raise
        return answers

    wait_until(answered, timeout=300, every=0.2)
    return answers[0]


def protocol_text(client, protocol_id, folder):
    file = client.download_protocol(protocol_id, folder / f"{uuid4()}.docx")
    text = text_in(file)
    file.unlink()
    return text


class Workload:
    """Each agenda gets two tasks at once. Some are changed in between, and some are unreadable."""

    def __init__(self, folder, client, chance):
        self._folder, self._client, self._chance = folder, client, chance
        self.agendas, self.task_ids, self.oversize_task_ids = [], [], []
        self._pairs = [_pair(folder / f"meeting-{size}", size) for size in SIZES]
        self._unreadable = MeetingFolder(folder / "unreadable", 6)
        self._unreadable.write_draft("4", b"%PDF-1.7")
        self._oversize = MeetingFolder(folder / "oversize")
        self._oversize.questions[1]["number"] = "2" * 600_000
        self._oversize.save()
        self._texts = {}
        with running_embedded(folder / "fault-free") as system:
            for meeting in (each for pair in self._pairs for each in pair):
                record = system.client.generate(system.client.upload(meeting.path).agenda_id)
                self._texts[meeting] = protocol_text(system.client, record.protocol_id, folder)

    def submit_pairs(self, count):
        plans = [self._draw() for _ in range(count)]
        with ThreadPoolExecutor(CALLERS) as callers:
            self.agendas += callers.map(lambda plan: self._submit_pair(*plan), plans)

    def submit_oversize(self):
        """It may be refused at the door. If not, its task must end like any other."""
        # As a zip, which the client doesn't read first.
        zipped = Path(shutil.make_archive(self._folder / "oversize", "zip", self._oversize.path))
        try:
            uploaded = despite_outages(lambda: self._client.upload(zipped.read_bytes()))
        except ApiError as refusal:
            if refusal.status not in (413, 422):
                raise
        else:
            self.oversize_task_ids.append(self._submit(uploaded.agenda_id))

    def take_finished(self):
        """An agenda whose tasks have ended and been checked, so that its files may be damaged."""
        whole = (each for each in self.agendas if each.meeting in self._texts and not each.damaged)
        if not (agenda := next(whole, None)):
            self.agendas.append(agenda := self._submit_pair(*self._pairs[0]))
        self.check(agenda)
        agenda.damaged = True
        return agenda

    def submit_again(self, agenda):
        self._upload(agenda.meeting, agenda.id)
        agenda.unchecked.append(self._submit_expecting(agenda.id, agenda.meeting))

    def check(self, agenda):
        """Its tasks end as they do without faults."""
        while agenda.unchecked:
            expected = agenda.unchecked.pop()
            task = despite_outages(partial(self._client.wait, expected.task_id, TASK_SECONDS))
            if expected.failure:
                assert (task.error_code, task.question) == expected.failure, task
            else:
                assert task.status == "COMPLETED", task
                read = partial(protocol_text, self._client, task.protocol_id, self._folder)
                assert despite_outages(read) in expected.may_read, task

    def _draw(self):
        first, changed = self._chance.choice(self._pairs)
        (second,) = self._chance.choices([first, changed, self._unreadable], [6, 3, 1])
        return second if second is self._unreadable else first, second

    def _submit_pair(self, first, second):
        agenda_id = self._upload(first)
        earlier = self._submit_expecting(agenda_id, first, second)
        if second is not first:
            self._upload(second, agenda_id)
        return Agenda(agenda_id, second, [earlier, self._submit_expecting(agenda_id, second)])

    def _upload(self, meeting, agenda_id=None):
        return despite_outages(lambda: self._client.upload(meeting.path, agenda_id)).agenda_id

    def _submit_expecting(self, agenda_id, *meetings):
        task_id = self._submit(agenda_id)
        if self._unreadable in meetings:
            return Submitted(task_id, failure=("SOURCE_UNREADABLE", "4"))
        return Submitted(task_id, tuple(map(self._texts.get, meetings)))

    def _submit(self, agenda_id):
        key = uuid4().hex
        task_id = despite_outages(lambda: self._client.submit(agenda_id, key))
        self.task_ids.append(task_id)
        return task_id


def _pair(folder, size):
    first, changed = (MeetingFolder(folder / name, size) for name in ("first", "changed"))
    changed.write_draft("2", "Rent it instead.")
    for meeting in (first, changed):
        meeting.add_prkk()
        meeting.save()
    return first, changed
