"""What the gateway says of a meeting's state is what generating and finalizing then do."""

import datetime as dt
from dataclasses import dataclass

import pytest

from minutary.client import TaskFailed
from minutary.meeting import Correction
from minutary_gateway.access import LOCAL_CALLER as ME
from minutary_gateway.operations.revisions import Edit
from minutary_gateway.rejection import Rejection
from tests.end_to_end.runs import Agenda
from tests.support.docx_writing import word_file
from tests.support.gateway import Gateway, running_gateway
from tests.support.meetings import MeetingFolder


@pytest.fixture(scope="module")
def replica(on_kafka):
    """A second gateway of the same installation, whose operations a test can call."""
    with running_gateway(on_kafka.folder, on_kafka.environment["MINUTARY_DATABASE_URL"]) as gateway:
        yield gateway


@dataclass
class Console:
    gateway: Gateway
    agenda: Agenda

    def __getattr__(self, name):
        return getattr(self.gateway.app.state.operations, name)

    @property
    def state(self):
        return self.gateway.run(self.standing.of(ME, self.agenda.id))

    @property
    def can_generate(self):
        return not (self.state.problems or self.state.needs_correction)

    def do(self, operation, *args):
        return self.gateway.run(operation(ME, self.agenda.id, self.state.revision, *args))

    def vote(self, index, choice):
        document = self.gateway.run(self.revisions.at(ME, self.agenda.id, None)).document()
        document["questions"][index]["votes"]["bond"] = choice
        return self.do(self.revisions.save, Edit(document))

    def correct(self, reason, day=dt.date(2026, 5, 1)):
        return self.do(self.corrections.state, Correction(date=day, reason=reason))

    def generate(self):
        return self.agenda.client.generate(self.agenda.id)

    def finalize(self, record, seen=None):
        seen = seen or self.state.revision
        return self.gateway.run(self.standing.finalize(ME, record.protocol_id, seen))


@pytest.fixture
def console(on_kafka, replica, tmp_path):
    folder = MeetingFolder(tmp_path / "meeting", questions=2, number=tmp_path.name)
    return Console(replica, Agenda(on_kafka, folder))


def test_a_vote_a_draft_or_a_setting_puts_the_protocol_out_of_date(console):
    record, client, agenda_id = console.generate(), console.agenda.client, console.agenda.id
    files = {
        "drafts/1.docx": word_file("No."),
        "templates/finance/settings.yaml": b"rollCall: true",
    }
    for change in [None, *files.items()]:
        assert not console.state.out_of_date
        client.put_file(agenda_id, *change) if change else console.vote(0, "against")
        assert console.state.out_of_date
        assert agenda_id in [each.agenda_id for each in client.agendas(state="out_of_date")]
        with pytest.raises(Rejection, match="has changed since this version was generated"):
            console.finalize(record)
        client.restore(agenda_id, 1)
    with pytest.raises(Rejection, match="Someone has changed this meeting"):
        console.finalize(record, seen=1)
    console.vote(0, "against")
    assert [each.code for each in client.finalize(record.protocol_id).warnings] == [
        "PROTOCOL_OUT_OF_DATE"
    ]


def test_a_second_meeting_under_one_number_is_not_signed_in_the_console(console):
    client, folder = console.agenda.client, console.agenda.folder
    second = client.upload(folder.path)
    assert [each.code for each in second.warnings] == ["DUPLICATE_MEETING"]
    assert [each.agenda_id for each in console.state.duplicates] == [second.agenda_id]
    console.finalize(console.generate())
    record = client.generate(second.agenda_id)
    with pytest.raises(Rejection, match="has another meeting No"):
        console.finalize(record)
    assert client.finalize(record.protocol_id).warnings[-1].code == "DUPLICATE_MEETING"
    folder.data["date"] = "2027-04-18"
    assert client.upload(folder.save()).warnings == ()


def test_a_later_change_is_not_printed_under_an_earlier_reason(console):
    signed = console.finalize(console.generate())
    console.vote(0, "against")
    assert (console.state.needs_correction, console.can_generate) == (True, False)
    with pytest.raises(Rejection, match="can't be dated"):
        console.correct("A slip.", dt.date(26, 5, 1))
    console.correct("The first vote.")
    assert console.can_generate
    console.generate()

    assert [each.path for each in console.vote(1, "against").problems] == ["correction"]
    assert console.state.needs_correction
    with pytest.raises(TaskFailed, match="has changed since this reason was given"):
        console.generate()
    console.correct("Two votes.")
    assert [(c.reason, c.questions) for c in console.generate().corrections] == [
        ("Two votes.", ("1", "2"))
    ]

    console.do(console.corrections.withdraw)
    assert (console.state.correction, console.state.needs_correction) == (None, True)
    console.vote(0, "for")
    console.vote(1, "for")
    assert console.can_generate
    assert console.generate().protocol_id == signed.protocol_id
    assert not console.state.out_of_date


def test_the_next_meeting_is_generated_only_once_it_is_finished(console, tmp_path):
    client = console.agenda.client
    document, revision = client.current_meeting(console.agenda.id)
    document["questions"][1] |= {"votes": {}, "outcome": "deferred"}
    client.put_meeting(document, console.agenda.id, if_revision=revision)
    following = client.next_agenda(console.agenda.id).agenda_id
    with pytest.raises(TaskFailed, match="date"):
        client.generate(following)
    document, _ = client.current_meeting(following)
    document["date"], document["questions"][0]["votes"] = "2026-04-25", "unanimous"
    client.put_meeting(document, following)
    assert [(q.title, q.outcome) for q in client.generate(following).questions] == [
        ("Crane 2", "adopted")
    ]
    assert [each.revision for each in client.revisions(following)] == [2, 1]
    draft = client.download_file(following, "drafts/2.docx", tmp_path / "draft.docx")
    assert draft.read_bytes() == (console.agenda.folder.path / "drafts/2.docx").read_bytes()
    assert client.remove_file(following, "drafts/2.docx").problems

    client.submit(following)
    client.delete(following)
    assert following not in [each.agenda_id for each in client.agendas("crane")]
    assert console.generate().version == 1
