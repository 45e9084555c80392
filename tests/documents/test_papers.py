"""The notice, the ballots and the blank vote sheet of a meeting that is yet to be held."""

import io
import re
import zipfile
from dataclasses import fields, is_dataclass
from decimal import Decimal

import openpyxl
import pytest

from minutary.client import ApiError, Client
from minutary.documents.builtin import builtin_template, starter_files
from minutary.documents.papers import variables
from minutary.documents.template_set import load_template_set, template_paths
from minutary.errors import ErrorCode, Refusal
from minutary.locales import FOLDER
from minutary.meeting import DirectoryFolder, read_meeting
from minutary_cli.generating.papers import make_papers
from tests.meeting.samples import LIMITS
from tests.support.docx_reading import Document
from tests.support.docx_writing import p, unzipped, word_file
from tests.support.gateway import running_gateway
from tests.support.manual import DOCS
from tests.support.meetings import MeetingFolder, text_in
from tests.support.systems import minutary
from tests.support.validator import validation_errors

MEMBERS = [
    {"id": "ames", "name": "Ruth Ames", "role": "chair", "weight": "1200.5"},
    {"id": "bond", "name": "=Colin+Bond", "weight": 40, "proxy": "ames"},
    {"id": "cole", "name": "Irene Cole", "weight": "12345678901234567.25"},
    {"id": "dean", "name": "Hal Dean", "voting": False},
]
CANDIDATES = ["Irene Cole", "Max Ford", "Ida Gray"]


def coming(path, **particulars):
    committee = {"name": "General Meeting", "unit": "m²"}
    meeting = MeetingFolder(path, 1, **{"members": MEMBERS, "committee": committee} | particulars)
    meeting.questions[0] |= {"votes": {"cole": "recused"}, "section": "Works"}
    meeting.questions.extend(
        [
            {
                "title": "Roof",
                "decision": "Mend the roof.",
                "motions": [{"kind": "amendment", "decision": "Use slate."}],
                "attachments": [{"fileId": "later.pdf", "title": "Survey"}],
            },
            {"title": "Board", "election": {"seats": 2, "candidates": CANDIDATES}},
            {
                "number": "IV",
                "title": "Auditors",
                "election": {"seats": 2, "method": "cumulative", "candidates": CANDIDATES},
            },
            {"title": "Dues", "decision": "Raise the dues.", "secret": True},
            {"title": "Suing Acme", "decision": "Sue.", "restricted": True, "publicTitle": "Legal"},
            {"title": "Report", "outcome": "noted"},
        ]
    )
    meeting.save()
    return meeting


@pytest.fixture
def meeting(tmp_path):
    return coming(tmp_path / "meeting")


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    told = minutary("papers", coming(folder / "meeting"), "--out", folder / "out")
    assert ("ballots (3)" in told.stdout, told.stderr) == (True, "")
    return folder / "out"


def test_the_notice_has_the_agenda_but_nothing_of_a_closed_item(papers):
    notice = text_in(papers / "notice.docx")
    for line in (
        "18 April 2026",
        "Works",
        "Crane 1",
        "Papers: Survey.",
        "Max Ford; Ida Gray",
        "Legal",
    ):
        assert line in notice
    assert not any(
        b"Acme" in part for part in unzipped((papers / "notice.docx").read_bytes()).values()
    )


def test_each_voter_has_a_ballot_with_the_weight_and_the_proposals(papers):
    assert sorted(path.stem for path in papers.glob("ballots/*")) == ["ames", "bond", "cole"]
    ballot = text_in(papers / "ballots/ames.docx")
    wanted = ["Ruth Ames", "1,200.5 m²", "Approve the purchase of crane 1.", "2/1. Amendment"]
    wanted += ["Use slate.", "Mend the roof.", "no more than 2", "candidates: 2,401.", "Sue."]
    assert re.search(".*".join(map(re.escape, wanted)), ballot, re.DOTALL)
    assert "Colin" not in ballot
    assert "Proxy:\nRuth Ames" in text_in(papers / "ballots/bond.docx")


def test_a_recused_voter_is_not_asked(papers):
    ballot = text_in(papers / "ballots/cole.docx")
    assert ("You are recused" in ballot, "purchase of crane" in ballot) == (True, False)


def test_a_secret_vote_has_a_ballot_that_names_nobody(papers):
    secret = text_in(papers / "secret-ballot.docx")
    assert ("Raise the dues." in secret, "Ames" in secret, "roof" in secret) == (True, False, False)
    assert "Raise the dues." not in text_in(papers / "ballots/ames.docx")


def test_a_name_in_the_sheet_is_never_a_formula(papers):
    sheet = openpyxl.load_workbook(papers / "votes.xlsx").active
    assert (sheet["A3"].value, sheet["A3"].data_type) == ("=Colin+Bond", "s")


def fill_in(blank, filled):
    book = openpyxl.load_workbook(blank)
    for heading, *cells in book.active.columns:
        for cell in cells if re.match(r"\d|IV", heading.value) else ():
            recused = (cell.row, heading.value[0]) == (4, "1")
            ticks = heading.value.startswith(("3", "IV"))
            if cell.row <= 4 and not recused and not (ticks and "Ford" not in heading.value):
                cell.value = 80 if heading.value.startswith("IV") else "+" if ticks else "за"
    book.save(filled)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("listed", [True, False], ids=["members listed", "members from the sheet"])
def test_the_sheet_reads_back_once_it_is_filled_in(tmp_path, language, listed):
    meeting = coming(tmp_path / "meeting", language=language, votesFile="votes.xlsx")
    make_papers(meeting.path, meeting.path, force=False)
    if not listed:
        make_papers(meeting.path, meeting.path, force=False)  # The sheet is now there to replace.
        del meeting.data["members"]
        make_papers(meeting.save(), meeting.path, force=False)
    fill_in(meeting.path / "votes.xlsx", meeting.path / "votes.xlsx")
    meeting.questions[4]["counts"] = {"for": 40}
    del meeting.questions[1]["attachments"]
    reading = read_meeting(DirectoryFolder(meeting.save()), LIMITS)
    assert reading.problems == []
    crane, roof, board, auditors, *_ = reading.meeting.questions
    voters = ["ames", "bond", "cole"]
    assert crane.votes == {"ames": "for", "bond": "for", "cole": "recused"}
    assert roof.votes == roof.motions[0].votes == dict.fromkeys(voters, "for")
    assert board.election.ballots == dict.fromkeys(voters, ("Max Ford",))
    assert auditors.election.ballots == {voter: {"Max Ford": 80} for voter in voters}
    ames, bond, cole, dean = reading.meeting.members
    assert (ames.role, bond.proxy, dean.voting) == ("chair", "ames", False)
    assert cole.weight == Decimal(MEMBERS[2]["weight"])


def test_namesakes_get_a_ballot_and_a_row_each(tmp_path):
    twins = [{"id": "lee", "name": "Ann Lee"}, {"id": "LEE", "name": "Ann Lee"}]
    meeting = MeetingFolder(tmp_path / "meeting", 1, members=twins)
    del meeting.questions[0]["votes"]
    names = make_papers(meeting.save(), tmp_path / "out", force=False)
    assert {"ballots/lee.docx", "ballots/LEE (2).docx"} < set(names)
    fill_in(tmp_path / "out/votes.xlsx", meeting.path / "votes.xlsx")
    meeting.data["votesFile"] = "votes.xlsx"
    (question,) = read_meeting(DirectoryFolder(meeting.save()), LIMITS).meeting.questions
    assert question.votes == {"lee": "for", "LEE": "for"}


def test_a_second_run_drops_stale_ballots_and_keeps_a_filled_sheet(meeting, tmp_path):
    out = tmp_path / "out"
    make_papers(meeting.path, out, force=False)
    meeting.data["members"] = [MEMBERS[0], MEMBERS[2]]
    make_papers(meeting.save(), out, force=False)
    assert not (out / "ballots/bond.docx").exists()
    fill_in(out / "votes.xlsx", out / "votes.xlsx")
    filled = (out / "votes.xlsx").read_bytes()
    with pytest.raises(Refusal, match=r"votes\.xlsx is not as Minutary wrote it"):
        make_papers(meeting.path, out, force=False)
    assert (out / "votes.xlsx").read_bytes() == filled


def test_a_missing_draft_stops_the_papers(meeting, tmp_path):
    (meeting.path / "drafts/1.docx").unlink()
    with pytest.raises(Refusal) as refusal:
        make_papers(meeting.path, tmp_path / "out", force=False)
    assert [each.path for each in refusal.value.problems] == ["questions[0].sourceFileId"]


def with_template(meeting, name, content):
    (meeting.path / "templates/default" / name).parent.mkdir(parents=True, exist_ok=True)
    (meeting.path / "templates/default" / name).write_bytes(content)
    return meeting.path


def test_a_users_notice_replaces_the_built_in_one(meeting, tmp_path):
    own = word_file(
        p("Come on {{ meeting.date }}: {% for q in questions %}{{ q.title }}/{% endfor %}")
    )
    make_papers(with_template(meeting, "notice.docx", own), tmp_path, force=False)
    assert text_in(tmp_path / "notice.docx").startswith("Come on 18 April 2026: Crane 1/Roof/")


def test_a_ballot_template_may_not_leave_out_what_is_voted_on(meeting, tmp_path):
    folder = with_template(meeting, "ballot.docx", word_file(p("{{ voter }}")))
    with pytest.raises(Refusal, match="leave out the proposed decisions, the candidates"):
        make_papers(folder, tmp_path, force=False)


def test_init_offers_the_templates_and_they_are_in_no_fingerprint():
    files = starter_files("en")
    papers = {path for path in files if path.endswith(("notice.docx", "ballot.docx"))}
    assert len(papers) == 2
    assert not papers & set(template_paths(files, "default", "en"))
    edited = load_template_set("default", "en", files | dict.fromkeys(papers, b"edited"), None)
    assert edited.to_bytes() == load_template_set("default", "en", files, None).to_bytes()


def test_a_catalogue_without_the_papers_phrases_stops_only_the_papers(meeting, tmp_path):
    entries = (FOLDER / "ru/record.po").read_text("utf-8").split("\n\n")
    older = "\n\n".join(each for each in entries if 'msgctxt "papers"' not in each).encode()
    assert builtin_template("protocol", "ru", older) == builtin_template("protocol", "ru")
    meeting.data["language"] = "ru"
    meeting.save()
    with pytest.raises(Refusal, match=r'add a translation of "papers\|NOTICE"'):
        make_papers(with_template(meeting, "ru/record.po", older), tmp_path, force=False)


def test_the_gateway_zips_the_same_papers(meeting, papers, tmp_path):
    with running_gateway(tmp_path / "gateway") as gateway, Client(gateway.url) as client:
        agenda_id = client.upload(meeting.path).agenda_id
        archive = zipfile.ZipFile(
            io.BytesIO(client.download_papers(agenda_id, tmp_path / "p.zip").read_bytes())
        )
        meeting.write_draft("1", b"no Word file")
        client.upload(meeting.path, agenda_id)
        with pytest.raises(ApiError) as refusal:
            client.download_papers(agenda_id, tmp_path / "q.zip")
    written = [path.relative_to(papers).as_posix() for path in papers.rglob("*.*x")]
    assert sorted(archive.namelist()) == sorted(written)
    assert Document(archive.read("ballots/ames.docx")).lines == text_in(
        papers / "ballots/ames.docx"
    ).split("\n")
    assert (refusal.value.status, refusal.value.code) == (409, ErrorCode.SOURCE_UNREADABLE)


def test_the_manual_lists_every_variable():
    page = (DOCS / "papers.md").read_text("utf-8")
    kinds = [kind for kind in vars(variables).values() if is_dataclass(kind)]
    ours = [kind for kind in kinds if kind.__module__ == variables.__name__]
    assert {f.name for kind in ours for f in fields(kind) if f"`{f.name}`" not in page} == set()


@pytest.mark.programs
def test_microsofts_validator_finds_nothing(papers):
    assert not validation_errors(papers / "ballots/bond.docx")
    assert not validation_errors(papers / "notice.docx")


def test_the_notice_hides_the_heading_of_a_section_that_is_all_closed(meeting, tmp_path):
    meeting.questions[5]["section"], meeting.questions[6]["section"] = "The Acme case", "Other"
    make_papers(meeting.save(), tmp_path / "out", force=False)
    notice = text_in(tmp_path / "out/notice.docx")
    assert ("Closed session" in notice, "Acme" in notice) == (True, False)


def test_the_sheet_calls_a_motion_with_no_title_by_its_kind(papers):
    headings = [cell.value for cell in openpyxl.load_workbook(papers / "votes.xlsx").active[1]]
    assert [each for each in headings if each.startswith("2")] == ["2.1. Amendment", "2. Roof"]
