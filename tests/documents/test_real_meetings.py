"""Meetings that need more than one vote for each member, from the file to the page."""

from tests.documents.builders import generate_folder, lines
from tests.documents.test_records import pairs

BANK = """\
number: 27/2026
date: 08.07.2026
organization: АО «Банк»
committee: {name: Кредитный комитет}
members:
  - {id: a, name: Громова Елена Викторовна, role: chair}
  - {id: b, name: Соколов Дмитрий Андреевич}
  - {id: c, name: Левин Марк Борисович}
  - {id: d, name: Пак Ирина Олеговна%s}
  - {id: e, name: Ершов Глеб Николаевич%s}
secretary: Мельникова Дарья Игоревна
questions:
"""
OWNERS = """\
number: 3
date: June 9, 2026
organization: Elm Court Homeowners
committee: {name: General Meeting, unit: m²}
members:
  - {name: Alice Reed, role: chair, weight: 620}
  - {name: Bob Stone, weight: 45, proxy: Alice Reed}
  - {name: Cara Diaz, weight: 50}
  - {name: Dan Wu, weight: 40}
  - {name: Eve Black, weight: 245, attended: false}
secretary: Ruth Ainsley
questions:
  - {title: Roof, decision: Mend the roof., votes: {all: for, Reed: against}}
  - {title: Dues, decision: Raise dues., secret: true, counts: {for: 665, against: 90}}
  - title: Directors
    election:
      seats: 3
      candidates: [Ann, Ben, Cy, Di, Ed]
      ballots: {Reed: [Ann, Ben, Cy], Stone: [Ann, Di], Diaz: [Ben, Di], Wu: [Di, Ed]}
"""


def typed(folder, text):
    (folder / "meeting.yaml").write_text(text, encoding="utf-8")
    return generate_folder(folder)


def test_a_late_arrival_is_stated_once_and_holds_everywhere(tmp_path):
    agenda = """\
  - {title: Первый, decision: Текст., outcome: adopted}
  - {title: Второй, decision: Текст., votes: единогласно}
  - {title: Третий, decision: Текст., votes: единогласно}
"""
    made = typed(tmp_path, BANK % (", joinedAt: 3", "") + agenda)
    absent = [pairs(extract).get("Отсутствовали:") for extract in made.extracts.values()]
    assert absent == ["Пак Ирина Олеговна", "Пак Ирина Олеговна", None]
    away = "Отсутствовали при рассмотрении вопроса: Пак И.О."
    assert made.block("1. Первый", until="РЕШИЛИ") == [away]
    second = made.block("2. Второй", until="3. Третий")
    assert (second[2], second[-1]) == ("«за» — 4;", "К рассмотрению вопроса 3 прибыли: Пак И.О.")
    assert "«за» — 5;" in lines(made.extracts["3"])


def test_one_who_stays_and_does_not_vote_keeps_the_quorum(tmp_path):
    agenda = "  - {title: Смета, decision: Текст., votes: {for: [a, b], c: not_voting}}"
    made = typed(tmp_path, BANK % ((", attended: false",) * 2) + agenda)
    assert {
        "Кворум по вопросу имеется: участвуют 3 из 5 членов.",
        "участвовали, но не голосовали — 1 (Левин М.Б.).",
        "Решение принято.",
    } <= set(lines(made.extracts["1"]))


def test_a_vote_to_defer_keeps_its_count_and_resolves_nothing(tmp_path):
    agenda = """\
  - title: О кредите
    decision: Выдать кредит.
    motions: [{kind: defer, votes: {all: за, c: против}}]
"""
    assert typed(tmp_path, BANK % ("", "") + agenda).block("1. О кредите", "Председатель\t") == [
        "Предложение отложить вопрос",
        "ГОЛОСОВАЛИ:",
        "«за» — 4;",
        "«против» — 1 (Левин М.Б.);",
        "«воздержались» — 0.",
        "Предложение принято.",
        "ПРЕДЛОЖЕНИЕ (на голосование не ставилось):",
        "Выдать кредит.",
        "Рассмотрение вопроса отложено.",
    ]


def test_owners_decide_by_area_and_not_by_heads(tmp_path):
    roof, dues, directors = map(lines, typed(tmp_path, OWNERS).extracts.values())
    shares = "Percentages are of the votes represented (755 m²)."
    assert {
        "For: 135 m², or 17.88%",
        "Against: 620 m², or 82.12% (Alice Reed)",
        f"The proposal was rejected. {shares}",
    } <= set(roof)
    assert {"For: 665 m², or 88.08%", "Against: 90 m², or 11.92%"} <= set(dues)
    assert f"Elected: Ann, Ben, Cy. {shares}" in directors
