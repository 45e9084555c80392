"""The protocol and the extracts as whole documents."""

from io import BytesIO

import docx
import pytest
from docx.oxml.ns import qn
from PIL import Image

from minutary.errors import ErrorCode, Refusal
from tests.documents.builders import (
    body,
    generate,
    lines,
    meeting_of,
    packed,
    parts,
    question,
    templates_of,
    text_of,
    word_file,
)

ATTENDANCE = {"b": {"attended": "remote"}, "c": {"attended": "ballot"}, "d": {"attended": False}}
SIGN = "\t____________________\t"


def pairs(content):
    """The table of particulars."""
    rows = docx.Document(BytesIO(content)).tables[0].rows
    return {row.cells[0].text: row.cells[1].text for row in rows}


def picture(colour):
    png = BytesIO()
    Image.new("RGB", (9, 9), colour).save(png, "PNG")
    return png.getvalue()


def illustrated(text, colour):
    return word_file(text, edit=lambda document: document.add_picture(BytesIO(picture(colour))))


def test_a_mixed_meeting_prints_every_particular_and_its_extract_all_but_the_invitees():
    meeting = meeting_of(
        question("fff"),
        form="mixed",
        remoteMethod="ВКС",
        time="09:05",
        place="г. Москва",
        members=ATTENDANCE,
        invited=[{"name": "Лапин Пётр Олегович", "position": "аналитик"}],
        ballotDeadline="2026-04-17T18:00",
        counters=[{"name": "Носов Иван Ильич"}],
    )
    made = generate(meeting)
    assert pairs(made.extracts["1"]) == {
        label: value for label, value in pairs(made.protocol).items() if label != "Приглашённые:"
    }
    assert pairs(made.protocol) == {
        "Дата:": "18 апреля 2026 г., 09:05",
        "Место:": "г. Москва",
        "Форма проведения:": "очно-заочная, с дистанционным участием (ВКС)",
        "Окончание приёма бюллетеней:": "17 апреля 2026 г., 18:00",
        "Председатель:": "Орлова Анна Сергеевна",
        "Секретарь:": "Зуева Мария Ильинична",
        "Присутствовали:": "Орлова Анна Сергеевна",
        "Участвовали дистанционно:": "Белов Игорь Павлович",
        "Представили бюллетени:": "Ким Олег Юрьевич",
        "Отсутствовали:": "Пак Ирина Олеговна",
        "Приглашённые:": "Лапин Пётр Олегович — аналитик",
        "Подсчёт голосов:": "Носов Иван Ильич",
    }
    assert "Кворум имеется: участвуют 3 из 4 членов." in lines(made.protocol)


@pytest.mark.parametrize(
    ("language", "never", "last"),
    [
        ("ru", ("Присутствовали", "СЛУШАЛИ", "заседания"), f"Подсчёт голосов{SIGN}Tom Ray"),
        ("en", ("Present:", "of a meeting"), f"Votes counted by{SIGN}Tom Ray"),
    ],
)
def test_nobody_is_present_at_an_absentee_vote_and_the_counters_sign(language, never, last):
    keys = {"form": "absentee", "counters": [{"name": "Tom Ray"}], "language": language}
    printed = lines(generate(meeting_of(question(speaker="Lane"), **keys)).protocol)
    assert not [line for line in printed if line.startswith(never)]
    assert printed[-1] == last


def test_an_extract_has_its_own_quorum_and_a_certification():
    certifier = {"name": "Носов Иван Ильич", "position": "Начальник канцелярии"}
    printed = lines(generate(meeting_of(question("fffr"), certifier=certifier)).extracts["1"])
    assert printed[2] == "ВЫПИСКА ИЗ ПРОТОКОЛА № 14/2026"
    turnout = "участвуют 3 из 3 членов, имеющих право голоса по этому вопросу"
    assert f"Кворум по вопросу имеется: {turnout}." in printed
    assert printed[-5:] == [
        "Председатель\t\tА.С. Орлова",
        "Секретарь\t\tМ.И. Зуева",
        "Выписка верна",
        "Начальник канцелярии\t____________________\tИ.И. Носов",
        "«____» ______________ 20____ г.",
    ]


def test_whoever_stood_in_for_an_absent_chair_signs():
    meeting = meeting_of(question("-fff", chair="b"), members={"a": {"attended": False}})
    assert f"Председатель{SIGN}И.П. Белов" in lines(generate(meeting).protocol)


def test_a_correction_is_printed_on_both_documents():
    made = generate(meeting_of(correction={"date": "2026-04-20", "reason": "опечатка в сумме"}))
    notice = "Исправление от 20 апреля 2026 г. Причина: опечатка в сумме."
    assert notice in lines(made.protocol)
    assert notice in lines(made.extracts["1"])


def test_narrative_and_the_table_of_actions_are_in_the_protocol_alone():
    meeting = meeting_of(
        question(),
        question(actions=[{"text": "Sign it", "due": "2026-05-01"}]),
        language="en",
        opening={"fileId": "opening.docx"},
        closing="Closed at noon.",
    )
    made = generate(meeting, {"opening.docx": word_file("Opened at ten.")})
    printed = lines(made.protocol)
    assert printed[printed.index("AGENDA") - 1] == "Opened at ten."
    assert printed[-7:-2] == ["2", "Sign it", "—", "1 May 2026", "Closed at noon."]
    assert not {"Opened at ten.", "Closed at noon.", "Sign it"} & set(lines(made.extracts["1"]))


def test_questions_are_word_headings_and_the_agenda_links_to_them():
    asked = [question(number=number, title=f"Item {number}") for number in ("1", "3.1", "3a")]
    protocol = generate(meeting_of(*asked)).protocol
    paragraphs = docx.Document(BytesIO(protocol)).paragraphs
    headings = [p.text for p in paragraphs if p.style.name == "Heading 1"]
    marks = {mark.get(qn("w:name")): mark for mark in body(protocol).iter(qn("w:bookmarkStart"))}
    links = body(protocol).iter(qn("w:hyperlink"))
    targets = [text_of(marks[link.get(qn("w:anchor"))].getnext()) for link in links]
    assert headings == targets == ["1. Item 1", "3.1. Item 3.1", "3a. Item 3a"]


@pytest.mark.parametrize("closing", [None, "Closed.", {"fileId": "table.docx"}])
def test_signatures_stay_with_the_last_line_of_the_text(closing):
    files = {"table.docx": word_file((["a", "b"], ["c", "d"]))}
    made = generate(meeting_of(question(title="First"), question(), closing=closing), files)
    for content in (made.protocol, made.extracts["1"]):
        paragraphs = list(body(content).iter(qn("w:p")))
        first = next(p for p in paragraphs if text_of(p).startswith("Председатель\t"))
        above = paragraphs[: paragraphs.index(first)]
        last_words = next(at for at, p in enumerate(reversed(above), 1) if text_of(p))
        assert all(p.find(f".//{qn('w:keepNext')}") is not None for p in above[-last_words:])
    outcome = next(p for p in body(made.protocol) if text_of(p).startswith("Решение принято"))
    assert outcome.find(f".//{qn('w:keepNext')}") is None


@pytest.mark.parametrize("draft", [["First.", "Last."], ["First.", (["Sum"], ["Last."])]])
def test_an_outcome_stays_with_the_last_line_of_the_draft(draft):
    made = generate(meeting_of(question(sourceFileId="d"), question()), {"d": word_file(*draft)})
    kept = {
        text_of(p): p.find(f".//{qn('w:keepNext')}") is not None
        for p in body(made.protocol).iter(qn("w:p"))
    }
    assert (kept["First."], kept["Last."]) == (False, True)


def test_keeping_a_draft_with_indented_xml_leaves_its_paragraph_one_set_of_properties():
    draft = parts(word_file("# Last."))
    draft["word/document.xml"] = draft["word/document.xml"].replace(b"><w:p", b">\n  <w:p")
    made = generate(meeting_of(question(sourceFileId="d")), {"d": packed(draft)})
    last = next(p for p in body(made.protocol) if text_of(p) == "Last.")
    [properties] = last.findall(qn("w:pPr"))
    assert [child.tag for child in properties] == [qn("w:pStyle"), qn("w:keepNext")]


def test_a_name_with_a_comma_is_not_read_as_two_people():
    made = generate(meeting_of(language="en", members={"b": {"name": "Ian Bell, Jr."}}))
    assert "Ann Orr; Ian Bell, Jr.; Owen Kim; Iris Park" in lines(made.protocol)


def test_no_extract_holds_anything_of_another_question():
    colours = ["red", "green", "blue"]
    asked = [
        question(
            "ffaf",
            title=f"title-{colour}",
            speaker=f"speaker-{colour}",
            sourceFileId=f"{colour}.docx",
            dissents=[{"member": "c", "text": f"dissent-{colour}"}],
            actions=[{"text": f"action-{colour}"}],
            discussion={"fileId": "said.docx"},
        )
        for colour in colours
    ]
    files = {f"{colour}.docx": illustrated(f"draft-{colour}", colour) for colour in colours}
    files["said.docx"] = illustrated("said-black", "black")

    made = generate(meeting_of(*asked, opening="opening-black"), files)

    for colour, extract in zip(colours, made.extracts.values(), strict=True):
        package = b"".join(parts(extract).values())
        for other in [*colours, "black"]:
            assert (f"-{other}".encode() in package) == (other == colour)
            assert (picture(other) in package) == (other == colour)


def test_users_text_is_never_read_as_a_template_or_as_xml():
    text = '{{ 7*7 }} {% if x %} {# <w:p/> &amp; "q" <?minutary-keep?> {_{'
    meeting = meeting_of(
        question("ffaf", title=text, speaker=text, decision=text, discussion=text),
        question(sourceFileId="d.docx", actions=[{"text": text, "owner": text}]),
        members={"c": {"name": text}},
        number=text,
        place=text,
        opening=text,
    )
    made = generate(meeting, {"d.docx": word_file(text)})
    for content, times in ((made.protocol, 15), (made.extracts["1"], 7), (made.extracts["2"], 6)):
        assert "\n".join(lines(content)).count(text) == times
        assert text in docx.Document(BytesIO(content)).core_properties.title


def test_characters_that_xml_forbids_are_dropped_from_a_title():
    made = generate(meeting_of(question(title="Loan\x01 to\x0bOka\uffff")))
    assert "1. Loan to Oka" in lines(made.protocol)


def test_the_same_inputs_give_the_same_bytes():
    meeting, files = (
        meeting_of(question(sourceFileId="d.docx")),
        {"d.docx": illustrated("A", "red")},
    )
    assert generate(meeting, files) == generate(meeting, files, templates_of())


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"%PDF-1.7 ...", "PDF"), (word_file("A draft")[:900], "damaged"), (word_file(), "nothing")],
    ids=["a PDF", "truncated", "blank"],
)
def test_an_unusable_file_is_refused_by_question_and_name(content, cause):
    meeting = meeting_of(question(), question(sourceFileId="drafts/loan.docx"))
    with pytest.raises(
        Refusal, match=rf"^Question 2, file drafts/loan\.docx: .*{cause}"
    ) as refused:
        generate(meeting, {"drafts/loan.docx": content})
    assert (refused.value.code, refused.value.question) == (ErrorCode.SOURCE_UNREADABLE, "2")
