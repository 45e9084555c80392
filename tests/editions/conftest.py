import asyncio
from contextlib import aclosing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

import pytest

import minutary
from minutary.documents.audience import Audience
from minutary.documents.extract_ordering import ExtractOrdering
from minutary.files.directory import DirectoryStore
from minutary.limits import Limits
from minutary.record import ProtocolRecord
from minutary.store import protocols
from minutary.store.database import Database
from minutary.workers.pool import Pool, PoolSettings
from tests.editions.sample import put, save, write_meeting
from tests.support.docx_writing import word_file

PERSON = (
    "{{ %s.name }} {{ %s.full }} {{ %s.listed }} {{ %s.position }} {{ %s.extra.desk|default('') }}"
)
LISTS = ("members", "present", "absent", "invited", "counters")
MEETING = [
    *("{{ meeting.%s }} {{ meeting.%s|map(attribute='full')|join }}" % (e, e) for e in LISTS),  # noqa: UP031
    PERSON.replace("%s", "meeting.chair"),
    "{{ meeting.extra.note }} {{ meeting.committee_extra.room }} {{ meeting.correction.reason }}",
    "{% for person in meeting.present %}{{ person.note }}{% endfor %}",
]
PRYING = {
    "protocol": word_file(
        *MEETING,
        "{%p for question in questions %}",
        "{{ question.section }} {{ question.link }} {{ question.speaker }}",
        "{{ question.extra.note }}",
        "Outcome of {{ question.number }}: {{ question.outcome }}/{{ question.quorum }}/"
        "{{ question.votes.in_favour }}",
        "{{p question.block }}",
        "{%p endfor %}",
        "{{ actions|map(attribute='text')|join }}",
    ),
    "extract": word_file(*MEETING, "{{ question.number }}: {{ question.title }}", "{{p block }}"),
    "block": word_file(
        "{{ question.title }} {{ question.speaker }} {{ question.extra.note }}",
        "{{ question.moved_by }} {{ question.seconded_by }} {{ question.invited }}",
        PERSON.replace("%s", "question.chair"),
        "{{ question.votes.in_favour|length }} for: {{ question.votes.in_favour }}",
        "{% for person in question.votes.against %}"
        + PERSON.replace("%s", "person")
        + "{% endfor %}",
        "{{ question.votes.recused }} {{ question.outcome_text }} {{ question.explanation }}",
        "{{ question.dissents|map(attribute='text')|join }}",
        "{{ question.actions|map(attribute='text')|join }} {{ question.attachments }}",
        "{{p question.discussion }}",
        "{{p question.decision }}",
    ),
}
"""Templates that print whatever they can reach."""


@dataclass
class Version:
    out: Path
    record: ProtocolRecord
    pool: Pool

    def read(self, name):
        return (self.out / name).read_bytes()

    def extract(self, *numbers, audience=Audience.MEMBER, edition=None):
        file = Path(mkdtemp(dir=self.out.parent), "extract.docx")
        files = DirectoryStore(self.out / ".minutary/files")
        write = ExtractOrdering(files, self.pool, Limits()).write
        self.warnings = asyncio.run(write(edition or self.edition, numbers, audience, file))
        return file.read_bytes()

    @cached_property
    def edition(self):
        async def find():
            file = self.out / ".minutary/minutary.db"
            async with aclosing(Database.sqlite(file)) as database, database.read_only() as tx:
                return await protocols.find(tx, self.record.protocol_id)

        return asyncio.run(find()).edition


@pytest.fixture(scope="package")
def generated():
    """Generates a meeting's folder into `out` beside it."""
    with Pool(PoolSettings(), 1) as pool:

        def generate(folder):
            out = folder.parent / "out"
            return Version(out, minutary.generate(folder, out), pool)

        yield generate


@pytest.fixture(scope="package")
def built_in(generated, tmp_path_factory):
    """The sample, finalized twice and corrected: first in question 1, and then in question 3."""
    folder = tmp_path_factory.mktemp("built-in") / "meeting"
    meeting = write_meeting(folder)
    for at, day in ((0, "2026-05-01"), (2, "2026-05-03")):
        minutary.finalize(generated(folder).out)
        meeting["questions"][at]["speaker"] += " Jr"
        meeting["correction"] = {"date": day, "reason": f"Xreason{at + 1}"}
        save(folder, meeting)
    return generated(folder)


@pytest.fixture(scope="package")
def prying(generated, tmp_path_factory):
    """The sample in Russian, on a user's templates, with a correction of nothing signed."""
    folder = tmp_path_factory.mktemp("prying") / "meeting"
    meeting = write_meeting(folder, "ru", correction={"date": "2026-05-03", "reason": "Xreason3"})
    for at, section in ((0, "Open matters"), (2, "Xsection3"), (3, "Other business")):
        meeting["questions"][at]["section"] = section
    save(folder, meeting)
    for name, content in PRYING.items():
        put(folder, f"templates/default/{name}.docx", content)
    put(folder, "templates/default/settings.yaml", b"rollCall: true\ndiscussionInExtract: true")
    return generated(folder)


@pytest.fixture(params=["built_in", "prying"])
def version(request):
    return request.getfixturevalue(request.param)
