"""The register and links of real documents, through `minutary serve` and the Python client."""

import datetime as dt
import json
from uuid import uuid4

import httpx
import pytest

from minutary.client import ApiError
from minutary.stored_file import digest
from tests.console.helpers import Visitor, of_class, parsed
from tests.end_to_end.runs import Agenda
from tests.support.docx_writing import p, word_file
from tests.support.meetings import text_in
from tests.support.systems import running_embedded


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with running_embedded(tmp_path_factory.mktemp("served"), MINUTARY_LOG_LEVEL="debug") as running:
        yield running


@pytest.fixture
def committee(cranes):
    """The name of a committee that no other test has."""
    name = cranes.data["committee"]["name"] = f"Committee {uuid4().hex}"
    return name


@pytest.fixture
def visitor(system):
    with Visitor(system.url) as opened:
        yield opened


def test_only_a_decisions_own_words_are_searched(system, cranes, committee, tmp_path):
    lines = "Left out as a preamble.", "Begin", "Lease the <b>hoist</b> & winch."
    cranes.write_draft("1", word_file(*map(p, lines)))
    (cranes.path / "templates/finance").mkdir(parents=True)
    (cranes.path / "templates/finance/settings.yaml").write_text("draftStart: ^Lease")
    cranes.write_draft("talk", "Gossip about rivals.")
    cranes.write_draft("amendment", "Add a trailer.")
    votes = {"all": "for"}
    cranes.questions[0] |= {"speaker": "Zed Quill", "discussion": {"fileId": "drafts/talk.docx"}}
    cranes.questions[1]["motions"] = [
        {"kind": "amendment", "sourceFileId": "drafts/amendment.docx", "votes": votes},
        {"kind": "procedural", "title": "Recess", "decision": "Break for lunch.", "votes": votes},
    ]
    candidates = [{"name": "Wanda Oak", "votes": 2}, {"name": "Lars Elm", "votes": 1}]
    cranes.questions[2] = {"title": "Treasurer", "election": {"candidates": candidates}}
    cranes.add_prkk("Extend the mortgage.")
    record, _ = Agenda(system, cranes).generate()

    def found(words):
        return [each.number for each in system.client.decisions(words, committee=committee)]

    own = {"hoists": "1", "trailer": "2", "recess lunch": "2", "Wanda": "3", "mortgages": "4"}
    assert {words: found(words) for words in own} == {w: [number] for w, number in own.items()}
    others = "preamble", "gossip", "Quill", "Ames", "resolved", "unanimously", "Elm", "Stone"
    assert [words for words in others if found(words)] == []
    first = next(system.client.decisions(committee=committee))
    assert (first.protocol_id, first.excerpt) == (record.protocol_id, lines[-1])
    export = system.client.export_decisions(tmp_path / "found.csv", "hoist", committee=committee)
    assert len(export.read_text(encoding="utf-8-sig").splitlines()) == 2


def test_what_was_voted_down_is_never_shown_as_adopted(system, cranes, committee, tmp_path):
    cranes.write_draft("amendment", "Filler words. " * 40 + "Add a trailer.")
    carried, lost = {"votes": {"all": "for"}}, {"votes": {"all": "against"}}
    amendment = {"kind": "amendment", "sourceFileId": "drafts/amendment.docx", **lost}
    points = [{"decision": "Cut the rate.", **carried}, {"decision": "Free the pledge.", **lost}]
    cranes.questions[:] = [
        {"title": "Crane", "motions": [amendment], "decision": "Buy a crane.", **carried},
        {"title": "Terms", "motions": points},
    ]
    Agenda(system, cranes).generate()

    def excerpts(words):
        return [each.excerpt for each in system.client.decisions(words, committee=committee)]

    partly = "The proposals under this item were adopted in part."
    rate = f"[{partly} The resolution was adopted.] Cut the rate."
    pledge = f"[{partly} The proposal was rejected.] Free the pledge."
    assert (excerpts(""), excerpts("pledge")) == (["Buy a crane.", rate], [pledge])
    assert excerpts("trailer")[0].startswith("[The amendment was rejected.] … ")
    assert excerpts("the pledge") == [pledge]
    assert excerpts("rejected") == []
    export = system.client.export_decisions(tmp_path / "found.csv", "rate", committee=committee)
    assert f"{rate}\n{pledge}" in export.read_text(encoding="utf-8-sig")


def test_the_console_marks_the_words_and_keeps_text_as_text(system, cranes, committee, visitor):
    cranes.write_draft("2", "Открыть <b>«Северу»</b> линию.")
    Agenda(system, cranes).generate()
    page = parsed(visitor.get("/decisions", params={"q": "север", "committee": committee}))
    assert [mark.text for mark in page.iter("mark")] == ["Северу"]
    assert "Открыть <b>«Северу»</b> линию." in of_class(page, "decision")[0]

    address = page.xpath("//a[.='CSV']/@href")[0]
    headings, row = visitor.get(address, headers={"Accept-Language": "ru"}).text.splitlines()
    assert ("Название" in headings, ",Принято," in row) == (True, True)


def test_a_status_outlasts_a_correction_and_changes_no_document(system, cranes, committee, visitor):
    client = system.client
    for question in cranes.questions[:2]:
        question["actions"] = [{"text": "Report back", "owner": "Colin Bond", "due": "2026-05-01"}]
    agenda = Agenda(system, cranes)
    record = client.finalize(agenda.generate()[0].protocol_id)
    signed = agenda.text(record)
    client.change_action(record.questions[1].actions[0].id, "done", note="Heard")
    assert (agenda.generate()[0].protocol_id, agenda.text(record)) == (record.protocol_id, signed)

    cranes.questions[0]["number"], cranes.questions[1]["number"] = "2", "1"
    cranes.questions[:2] = cranes.questions[1::-1]
    cranes.data["correction"] = {"date": "2026-04-20", "reason": "The order was wrong"}
    agenda.upload().generate()
    items = client.actions(agenda_id=agenda.id)
    assert [(a.number, a.status, a.note, a.version) for a in items] == [
        ("1", "done", "Heard", 2),
        ("2", "open", None, 2),
    ]

    cranes.data |= {"number": "8", "date": "2026-05-16", "correction": None}
    home = f"/meetings/{Agenda(system, cranes).id}"
    (still_open,) = visitor.page(home).find_class("action-item")
    assert "question\xa02" in still_open.text_content()
    fields = {"status": "cancelled", "back": home}
    after = parsed(visitor.submit(still_open.find(".//form").action, fields))
    assert after.find_class("action-item") == []
    assert len(list(client.actions(["cancelled"], "bond", agenda_id=agenda.id))) == 1


@pytest.fixture
def signed(system, cranes, committee):
    cranes.questions[1]["speaker"] = "Zed Quill"
    agenda = Agenda(system, cranes)
    agenda.record = system.client.finalize(agenda.generate()[0].protocol_id)
    return agenda


def test_a_link_gives_its_extract_alone_until_it_is_revoked(system, signed, tmp_path):
    client, protocol_id = system.client, signed.record.protocol_id
    link = client.create_link(protocol_id, ["2"], recipient="Harbour Bank")
    outside = client.create_link(protocol_id, ["2", "3"], outsider=True)
    stored = client.download_extract(protocol_id, "2", tmp_path / "extract.docx").read_bytes()
    answer = httpx.get(link.url, params={"question": "1"})
    assert (answer.content, "minutary-warning" in answer.headers) == (stored, False)
    assert answer.headers["referrer-policy"] == "no-referrer"
    for_outsider = httpx.get(outside.url, params={"audience": "member"}).content
    assert httpx.get(outside.url).content == for_outsider
    text = text_in(for_outsider)
    assert [words in text for words in ("crane 2", "crane 3", "crane 1", "Quill")] == [1, 1, 0, 0]

    client.revoke_link(link.link_id)
    assert [httpx.get(url).status_code for url in (link.url, outside.url[:-1])] == [410, 404]
    _, listed = client.links(protocol_id)
    assert (listed.recipient, listed.state, listed.downloads) == ("Harbour Bank", "revoked", 1)
    assert [use.result for use in listed.uses] == ["revoked", "docx"]


def test_a_link_expires(system, signed):
    soon = dt.datetime.now(dt.UTC) + dt.timedelta(hours=1)
    link = system.client.create_link(signed.record.protocol_id, "1", expires_at=soon)
    assert (link.expires_at, httpx.get(link.url).status_code) == (soon, 200)
    system.sql(f"UPDATE links SET expires_at = created_at WHERE link_id = '{link.link_id.hex}'")
    assert httpx.get(link.url).json()["id"] == "links.expired"


def test_a_link_says_that_a_correction_has_replaced_its_version(system, signed, visitor):
    url = system.client.create_link(signed.record.protocol_id, ["2"]).url
    before = httpx.get(url).content
    signed.folder.write_draft("2", "Rent it instead.")
    signed.folder.data["correction"] = {"date": "2026-05-02", "reason": "The wrong draft"}
    corrected, _ = signed.upload().generate()
    with pytest.raises(ApiError, match="not finalized"):
        system.client.create_link(corrected.protocol_id, ["2"])
    assert "not signed yet" in httpx.get(url).headers["minutary-warning"]

    system.client.finalize(corrected.protocol_id)
    answer, page = httpx.get(url), visitor.get(url, headers={"Accept": "text/html"})
    warning = json.loads(answer.headers["minutary-warning"])
    assert (answer.content, warning["code"]) == (before, "VERSION_REPLACED")
    assert of_class(parsed(page), "notice") == [warning["message"]]
    assert "wrong draft" not in page.text
    late = system.client.create_link(signed.record.protocol_id, ["2"])
    assert [each.id for each in late.warnings] == ["links.of_replaced_version"]


def test_a_link_that_could_give_nothing_is_refused(system, signed):
    path = f"{system.url}/api/v2/protocol/{signed.record.protocol_id}/links"
    for body, status, named in [
        ({"questions": ["9"]}, 404, '"9"'),
        ({"questions": []}, 400, "questions"),
        ({"questions": [1], "audience": "public"}, 400, "audience"),
        ({"questions": [1], "outsider": True}, 400, "outsider"),
        ({"questions": [1], "expiresAt": "2020-01-01T00:00:00"}, 422, "expiresAt"),
    ]:
        answer = httpx.post(path, json=body)
        assert (answer.status_code, named in answer.json()["detail"]) == (status, True), body
    assert system.client.links(signed.record.protocol_id) == ()


def test_the_console_keeps_a_refused_form_and_points_out_a_closed_question(system, cranes, visitor):
    cranes.questions[0]["restricted"] = True
    cranes.add_prkk("Extend the mortgage.")
    record = system.client.finalize(Agenda(system, cranes).generate()[0].protocol_id)
    address = f"/protocols/{record.protocol_id}/links"
    fields = {"question-1": "1", "audience": "outsider", "days": 7, "recipient": "Ivo"}
    refused = parsed(visitor.submit(address, fields | {"question-4": "4"}), 409)
    assert "PRKK" in refused.xpath("string(//details[@open]/*[@role='alert'])")
    kept = "//input[@checked or @name='recipient' or @name='days']/@value"
    assert refused.xpath(kept) == ["1", "4", "Ivo", "7"]
    (made,) = of_class(parsed(visitor.submit(address, fields)), "new-link")
    assert "Question 1 was taken in closed session." in made


def test_a_links_secret_is_shown_once_and_kept_nowhere(system, signed, visitor):
    address = f"/protocols/{signed.record.protocol_id}/links"
    fields = {"question-1": "1", "audience": "member", "days": 7, "recipient": "Ivo"}
    url = parsed(visitor.submit(address, fields)).findtext(".//code")
    secret, browser = url.rpartition("/")[2], {"Accept": "text/html"}
    answers = [
        visitor.get(url + more, headers=browser) for more in ("", "?format=docx", "?format=x")
    ]
    part = signed.record.files["extracts/1.docx"]
    for file in (system.folder / "files").rglob("*extract.docx"):
        if digest(file.read_bytes()) == part:
            file.unlink()
    answers += [httpx.get(url), visitor.get(address), httpx.get(f"{system.url}/metrics")]
    assert [each.status_code for each in answers] == [200, 200, 400, 502, 200, 200]
    assert "extract.docx" not in answers[3].text
    assert "Downloads: 1" in answers[4].text

    assert len(secret) >= 43
    kept = [file.read_bytes() for file in system.folder.glob("*.*")]
    assert any(digest(secret.encode()).encode() in content for content in kept)
    assert not any(secret.encode() in each for each in (*kept, *(a.content for a in answers)))
