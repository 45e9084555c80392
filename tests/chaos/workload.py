"""The tasks, and the protocols that a system with no faults makes of them."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from minutary.client import ApiError, Unreachable
from tests.support.meetings import MeetingFolder, text_in
from tests.support.systems import running_embedded
from tests.support.waiting import wait_until

SIZES = (4, 9, 14)


@dataclass(frozen=True)
class Submitted:
    task_id: UUID
    may_read: tuple[str, ...]
    """The texts that its protocol may have. None at all for a task that must fail."""


def despite_outages(call):
    answers = []

    def answered():
        try:
            answers.append(call())
        except (Unreachable, ApiError) as error:
            if isinstance(error, ApiError) and error.status != 503:
                raise
        return answers

    wait_until(answered, timeout=300)
    return answers[0]


def protocol_text(client, protocol_id, folder):
    return text_in(client.download_protocol(protocol_id, folder / "download.docx"))


class Workload:
    """Each agenda gets two tasks at once. Some are changed in between, and some are unreadable."""

    def __init__(self, folder, chance):
        self._chance, self._texts = chance, {}
        self._pairs = [self._pair(folder / f"meeting-{size}", size) for size in SIZES]
        self._unreadable = MeetingFolder(folder / "unreadable", 6)
        self._unreadable.write_draft("4", b"%PDF-1.7")
        with running_embedded(folder / "fault-free") as system:
            for meeting in (each for pair in self._pairs for each in pair):
                record = system.client.generate(system.client.upload(meeting.path).agenda_id)
                self._texts[meeting] = protocol_text(system.client, record.protocol_id, folder)

    def prepare(self, client):
        """Upload an agenda, and return the call that submits its two tasks."""
        first, changed = self._chance.choice(self._pairs)
        (second,) = self._chance.choices([first, changed, self._unreadable], [6, 3, 1])
        first = second if second is self._unreadable else first
        agenda_id = despite_outages(lambda: client.upload(first.path)).agenda_id

        def submit(*meetings):
            key = uuid4().hex
            task_id = despite_outages(lambda: client.submit(agenda_id, key))
            return Submitted(task_id, tuple(self._texts[m] for m in meetings if m in self._texts))

        def submit_both():
            earlier = submit(first, second)
            if second is not first:
                despite_outages(lambda: client.upload(second.path, agenda_id))
            return [earlier, submit(second)]

        return submit_both

    @staticmethod
    def _pair(folder, size):
        first, changed = (MeetingFolder(folder / name, size) for name in ("first", "changed"))
        changed.write_draft("2", "Rent it instead.")
        for meeting in (first, changed):
            meeting.add_prkk()
            meeting.save()
        return first, changed
