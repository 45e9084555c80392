"""Changing a stored meeting, as the console does."""

import asyncio
from dataclasses import dataclass
from uuid import UUID

import pytest

from minutary.documents import jobs
from minutary.locales.translation import translate
from minutary.store.revision import free_file_id
from minutary_gateway.access import LOCAL_CALLER as ME
from minutary_gateway.operations.receiving import UnusableUpload
from minutary_gateway.operations.revisions import Clash, Edit, Terms
from minutary_gateway.rejection import Rejection
from tests.support.docx_writing import word_file
from tests.support.gateway import Gateway, meeting, running_gateway, zipped

LOAN = "drafts/loan.docx"
DRAFT = word_file("Lend.")
MEMBERS = [{"id": "ada", "name": "Ada Moss", "role": "chair"}, {"id": "bo", "name": "Bo Lund"}]


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("revisions")) as running:
        yield running


@dataclass
class Stored:
    gateway: Gateway
    id: UUID | None = None

    def __getattr__(self, name):
        return getattr(self.gateway.app.state.operations, name)

    def at(self, number=None):
        return self.gateway.run(self.revisions.at(ME, self.id, number))

    def edit(self, based_on, change=lambda document: None, files=None):
        document = self.at(based_on).document()
        change(document)
        return Edit(document, files or {})

    def save(self, based_on, *edit, files=None, **options):
        edit = self.edit(based_on, *edit, files=files)
        return self.gateway.run(self.revisions.apply(ME, self.id, edit, Terms(based_on, **options)))

    def upload(self, data, files, **terms):
        async def body():
            yield zipped(data, files)

        upload = self.uploading.zip(ME, body(), self.id, check=True, terms=Terms(**terms))
        saved = self.gateway.run(upload)
        self.id = saved.agenda_id
        return saved


@pytest.fixture
def stored(gateway):
    made = Stored(gateway)
    made.upload(meeting(members=MEMBERS), {LOAN: DRAFT})
    return made


def vote(index, member, choice):
    return lambda document: document["questions"][index]["votes"].update({member: choice})


def paths(problems):
    return [each.path for each in problems]


def test_an_edit_of_an_older_revision_lands_on_its_own_question(stored):
    stored.save(1, lambda document: document["questions"].reverse())
    saved = stored.save(1, vote(0, "bo", "against"))
    assert (saved.revision, saved.merged) == (3, True)
    assert paths(saved.changes) == ["questions[1].votes.bo"]
    assert [(q.number, q.title, q.id, dict(q.votes)) for q in stored.at().meeting.questions] == [
        ("1", "Work plan", None, {"ada": "for"}),
        ("2", "Secret loan", None, {"ada": "for", "bo": "against"}),
    ]


def test_moving_questions_and_back_leaves_the_meeting_as_it_was(stored):
    for based_on in (1, 2):
        stored.save(based_on, lambda document: document["questions"].reverse())
    assert stored.at(3).meeting.model_dump_json() == stored.at(1).meeting.model_dump_json()
    assert stored.at(3).content_digest == stored.at(1).content_digest != stored.at(2).content_digest


def test_an_arrival_stays_at_its_question_when_one_is_put_before_it(stored):
    stored.save(1, lambda document: document["members"][1].update(joinedAt="2"))
    stored.save(2, lambda document: document["questions"].insert(0, {"title": "Apologies"}))
    assert stored.at().meeting.members[1].joined_at == "3"


def test_a_clash_stores_nothing_until_its_author_has_seen_the_other_side(stored):
    stored.save(1, vote(0, "ada", "against"))
    with pytest.raises(Clash) as clash:
        stored.save(1, vote(0, "ada", "abstain"))
    [found] = clash.value.conflicts
    assert (found.path, found.title) == ("questions[0].votes.ada", "Secret loan")
    assert (found.base, found.theirs, found.mine) == ("for", "against", "abstain")
    assert stored.save(2, vote(0, "ada", "recused")).revision == 3
    with pytest.raises(Clash):
        stored.save(1, vote(0, "ada", "abstain"), overrule=clash.value.latest)
    stored.save(1, vote(0, "ada", "abstain"), overrule=3)
    assert stored.at().meeting.questions[0].votes == {"ada": "abstain"}


def test_saves_at_the_same_moment_on_two_gateways_all_get_in(tmp_path, database_url):
    with (
        running_gateway(tmp_path, database_url) as first,
        running_gateway(tmp_path, database_url) as second,
    ):
        here = Stored(first)
        here.upload(meeting(), {LOAN: DRAFT})
        saves = [
            asyncio.run_coroutine_threadsafe(
                Stored(each).revisions.save(
                    ME, here.id, 1, here.edit(1, lambda d, at=at: d["extra"].update({f"k{at}": at}))
                ),
                each.loop,
            )
            for at, each in enumerate([first, second] * 2)
        ]
        assert sorted(save.result(60).revision for save in saves) == [2, 3, 4, 5]
        assert here.at().meeting.extra == {"k0": 0, "k1": 1, "k2": 2, "k3": 3}


def test_a_save_that_changes_nothing_and_a_preview_store_nothing(stored):
    assert (stored.save(1).revision, stored.save(1).changes) == (1, ())
    edit = stored.edit(1, lambda document: document["questions"].pop(), {LOAN: word_file("Not.")})
    trial = stored.revisions.apply(ME, stored.id, edit, Terms(1, preview=True))
    changes = stored.gateway.run(trial).changes
    assert [(each.path, each.action, each.title) for each in changes] == [
        ("questions[1]", "removed", "Work plan"),
        (f"files.{LOAN}", "changed", None),
    ]
    assert stored.gateway.run(stored.revisions.latest(ME, stored.id))[0] == 1


def test_a_meeting_is_built_up_from_nothing(gateway):
    made = Stored(gateway)
    saved = gateway.run(made.revisions.create(ME, Edit({"committee": {"type": "credit"}})))
    made.id = saved.agenda_id
    needed = {"number", "date", "organization", "committee.name", "members", "questions"}
    assert set(paths(saved.problems)) == needed
    saved = made.save(1, lambda document: document.update(questions=[{"decision": "Agree."}]))
    assert "questions[0].title" in paths(saved.problems)
    assert "?" not in str(made.at().document())
    saved = made.save(2, lambda document: document.update(meeting()), files={LOAN: DRAFT})
    assert (saved.problems, made.at().unfinished) == ((), None)


@pytest.mark.parametrize(
    ("mistake", "path"),
    [
        (lambda document: document.update(date="someday"), "date"),
        (lambda document: document.update(plase="someday"), "plase"),
        (lambda document: document["committee"].update(seats="0"), "committee.seats"),
        (lambda document: document["members"][1].update(weight="-1"), "members[1].weight"),
        (lambda document: document["questions"][0].update(kind="someday"), "questions[0].kind"),
        (vote(0, "bo", "agianst"), "questions[0].votes.bo"),
    ],
)
def test_a_mistake_is_kept_as_typed_through_other_edits(stored, mistake, path):
    assert path in paths(stored.save(1, mistake).problems)
    assert path in paths(stored.save(1, vote(1, "ada", "abstain")).problems)
    document = stored.at().document()
    mistake(expected := stored.at().document())
    assert (document, stored.at().meeting.committee.type) == (expected, "credit")
    assert [each["votes"]["ada"] for each in document["questions"]] == ["for", "abstain"]


def test_a_misspelt_vote_in_an_upload_stands_beside_its_question(gateway):
    data, made = meeting(members=MEMBERS), Stored(gateway)
    data["questions"][1]["votes"] = {"all": "for", "Lund": "agianst"}
    [problem] = made.upload(data, {LOAN: DRAFT}).problems
    assert (problem.question, problem.path) == ("2", "questions[1].votes.bo")
    assert made.at().document()["questions"][1]["votes"] == {"ada": "for", "bo": "agianst"}


def test_two_votes_of_one_member_are_not_tidied_into_one(gateway):
    data, made = meeting(members=MEMBERS), Stored(gateway)
    data["questions"][1]["votes"] = {"bo": "for", "Lund": "against"}
    made.upload(data, {LOAN: DRAFT})
    assert [each.question for each in made.save(1, vote(0, "bo", "for")).problems] == ["2"]


@pytest.mark.parametrize(
    "change",
    [
        lambda document: document["committee"].update(type="../credit"),
        lambda document: document["questions"][0].update(secret=True),
    ],
    ids=["a bad committee type", "a secret ballot with names"],
)
def test_what_must_not_be_stored_is_refused(stored, change):
    with pytest.raises(UnusableUpload):
        stored.save(1, change)


@pytest.mark.parametrize("numbers", [("1", "2"), ("1", "1")])
def test_a_pdf_is_refused_as_a_draft_by_its_own_name(stored, numbers):
    file_id = free_file_id("C:\\Scans\\Loan.pdf", stored.at().files)

    def change(document):
        for question, number in zip(document["questions"], numbers, strict=True):
            question["number"] = number
        document["questions"][1] |= {"sourceFileId": file_id, "decision": None}

    with pytest.raises(UnusableUpload, match=r"Loan\.pdf") as refused:
        stored.save(1, change, files={file_id: b"%PDF-1.7"})
    assert paths(refused.value.problems) == ["questions[1].sourceFileId"]


def test_a_save_opens_only_the_changed_draft_and_keeps_the_other_findings(gateway, monkeypatch):
    names, made = ["warned", "broken", "sound", "replaced"], Stored(gateway)
    questions = [{"title": n, "sourceFileId": f"{n}.docx", "outcome": "rejected"} for n in names]
    files = {f"{name}.docx": DRAFT for name in names}
    files |= {"warned.docx": word_file("RESOLVED:", "Lend."), "broken.docx": b"no draft"}
    before = made.upload(meeting(questions=questions), files)
    opened, check = [], made.revisions._checking.workers.check

    def watched(caller, job, *args, **options):
        opened.extend(args[0].names() if job is jobs.check_reading else ())
        return check(caller, job, *args, **options)

    monkeypatch.setattr(made.revisions._checking.workers, "check", watched)
    after = made.save(1, files={"replaced.docx": word_file("Lend less.")})
    assert opened == ["broken.docx", "replaced.docx"]
    assert paths(after.problems) == paths(before.problems) == ["questions[1].sourceFileId"]
    assert paths(after.warnings) == paths(before.warnings) == ["questions[0].sourceFileId"]


@pytest.mark.parametrize(("clauses", "reopened"), [("source", 0), ("question", 2)])
def test_moved_questions_have_the_warnings_that_a_full_check_gives(
    gateway, monkeypatch, clauses, reopened
):
    files = {"a.docx": word_file("RESOLVED:", "Lend."), "b.docx": word_file("2.1. Pay.")}
    questions = [{"title": n, "sourceFileId": n, "outcome": "rejected"} for n in files]
    questions.append({"title": "Typed", "decision": "RESOLVED: Wait.", "outcome": "rejected"})
    files["templates/credit/settings.yaml"] = f"clauseNumbers: {clauses}"
    made, reordered = Stored(gateway), [*questions[1:], questions[0]]
    made.upload(meeting(questions=questions), files)
    fresh = Stored(gateway).upload(meeting(questions=reordered), files)
    opened, check = [], made.revisions._checking.workers.check

    def watched(caller, job, *args, **options):
        opened.extend(name for name in args[0].names() if name.endswith(".docx"))
        return check(caller, job, *args, **options)

    def said(saved):
        return {(translate(w.message, "ru"), w.message, w.question, w.path) for w in saved.warnings}

    monkeypatch.setattr(made.revisions._checking.workers, "check", watched)
    moved = made.save(1, lambda held: held["questions"].append(held["questions"].pop(0)))
    assert (said(moved), len(opened)) == (said(fresh), reopened)
    assert {each.question for each in moved.warnings} == {"2", "3", *(["1"] if reopened else [])}


def test_uploading_again_merges_and_keeps_the_files_that_it_does_not_bring(stored):
    settings = {"templates/credit/settings.yaml": b"rollCall: true"}
    stored.save(1, files=settings)
    stored.save(2, vote(1, "bo", "against"))
    saved = stored.upload(meeting(members=MEMBERS, place="Leeds"), {}, based_on=2)
    assert (saved.problems, paths(saved.changes)) == ((), ["place"])
    assert stored.at().by_path.keys() == {LOAN, *settings}
    with pytest.raises(Clash, match="place"):
        stored.upload(meeting(members=MEMBERS, place="York"), {}, based_on=2)


def test_another_meeting_is_not_taken_over_a_finalized_one(stored):
    stored.gateway.run(
        stored.protocols.finalize(ME, UUID(stored.gateway.record_protocol(stored.id)))
    )
    with pytest.raises(Rejection, match=r"another meeting: No\. 8/2026"):
        stored.upload(meeting(number="8/2026", date="2026-04-25"), {}, based_on=1)
    assert stored.upload(meeting(date="2026-04-19"), {}, based_on=1).revision == 2


def test_undoing_a_change_keeps_what_a_colleague_saved_since(stored):
    stored.save(1, lambda document: document["questions"].pop(0), files={LOAN: None})
    stored.save(2, vote(0, "bo", "abstain"))
    stored.gateway.run(stored.history.restore(ME, stored.id, 1, Terms(based_on=2)))
    revision = stored.at()
    assert (revision.problems, list(revision.files)) == ((), [LOAN])
    assert [each.votes.get("bo") for each in revision.meeting.questions] == [None, "abstain"]


def test_a_misspelt_vote_in_a_sheet_stands_beside_its_question_too(gateway):
    data, made = meeting(members=MEMBERS, votesFile="votes.csv"), Stored(gateway)
    data["questions"] = [{"title": title, "decision": "Agree."} for title in "AB"]
    sheet = "Question,Ada Moss,Bo Lund\n1,for,for\n2,for,agianst\n"
    assert paths(made.upload(data, {"votes.csv": sheet}).problems) == ["questions[1].votes.bo"]
    assert made.save(1, vote(1, "bo", "against")).problems == ()
    assert [list(each.votes.values()) for each in made.at().meeting.questions] == [
        ["for", "for"],
        ["for", "against"],
    ]
