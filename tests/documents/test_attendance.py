"""What the documents say of who was there, and when."""

import pytest

from tests.documents.builders import generate, lines, meeting_of, parts, question, templates_of
from tests.documents.test_blocks import block
from tests.documents.test_records import pairs


def test_a_departure_is_noted_where_it_happened_and_an_extract_tells_only_of_its_question():
    asked = question(number="7a"), question("fff", number="7b")
    made = generate(meeting_of(*asked, members={"d": {"leftAfter": "7a"}}, language="en"))
    printed = lines(made.protocol)
    assert "Iris Park (until the end of item 7a)" in pairs(made.protocol)["Present:"]
    assert (
        printed[printed.index("7b. The plan") - 1] == "Left the meeting after item 7a: Iris Park."
    )
    assert pairs(made.extracts["7a"])["Present:"] == "Ann Orr, Ian Bell, Owen Kim, Iris Park"
    assert pairs(made.extracts["7b"])["Absent:"] == "Iris Park"
    assert not [line for line in lines(made.extracts["7b"]) if "7a" in line]


def test_each_way_of_taking_part_is_listed():
    members = {
        "a": {"role": "member", "voting": False},
        "b": {"role": "deputy_chair"},
        "c": {"proxy": "Лапин Пётр Олегович"},
        "d": {"attended": "written_opinion"},
    }
    asked = question(votes={"b": "for", "c": "against", "d": "for"})
    chair = {"name": "Носов Иван Ильич"}
    made = generate(meeting_of(asked, members=members, chair=chair, endTime="12:30"))
    assert (
        pairs(made.protocol).items()
        >= {
            "Окончание:": "12:30",
            "Председатель:": "Носов Иван Ильич",
            "Заместитель председателя:": "Белов Игорь Павлович",
            "Присутствовали:": "Орлова Анна Сергеевна (без права голоса)\nБелов Игорь Павлович\n"
            "Ким Олег Юрьевич (по доверенности — Лапин П.О.)",
            "Представили письменное мнение:": "Пак Ирина Олеговна",
        }.items()
    )
    assert {
        "Кворум имеется: участвуют 3 из 3 членов.",
        "«против» — 1 (Ким О.Ю. (по доверенности — Лапин П.О.));",
        "Председатель\t____________________\tИ.И. Носов",
    } <= set(lines(made.protocol))


def test_an_absence_is_stated_where_no_tally_would_show_it():
    asked = question("fff-", outcome="adopted") | {"votes": {"d": "absent"}}
    assert block(asked, "en")[0] == "Absent for this item: Iris Park."


@pytest.mark.parametrize(("weight", "size"), [("2.5", 21), (None, 101)])
def test_a_long_roll_and_its_votes_are_in_the_annex_alone(weight, size):
    holders = [{"id": str(n), "name": f"Holder-{n}", "weight": weight} for n in range(size)]
    holders[0]["attended"], holders[2]["proxy"] = False, "3"
    votes = {str(n): "for" for n in range(2, size)} | {"1": "against"}
    meeting = meeting_of(question(votes=votes), language="en", chair={"name": "Ann Orr"})
    meeting = meeting.model_validate(meeting.model_dump() | {"members": holders})
    made = generate(meeting, templates=templates_of("en", "rollCall: true"))

    body, annex = "\n".join(lines(made.protocol)).split("\nAnnex to minutes No. 14/2026\n")
    assert f"\n{size - 1} of {size}; the list is annexed to the minutes\n" in body
    assert "Holder-" not in body
    assert b"Holder-" not in b"".join(parts(made.extracts["1"]).values())
    assert f"\n1\nHolder-0\n{weight or 1}\nabsent\n" in annex
    assert "\nFor: Holder-2 (by proxy: Holder-3), Holder-3, " in annex
    assert annex.endswith(f"Holder-{size - 1}.\nAgainst: Holder-1.")
