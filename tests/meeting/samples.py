"""Small meetings as typed text, and ways to read them."""

import io
import zipfile
from pathlib import Path

from minutary.limits import Limits
from minutary.meeting import ZipFolder, read_meeting

ROOT = Path(__file__).parents[2]
LIMITS = Limits()

HEAD = """\
number: 14/2026
date: 2026-04-18
organization: АО «Пример Банк»
committee: {name: Кредитный комитет}
members:
  - {id: orlova, name: Орлова Анна Сергеевна, position: Зампред правления, role: chair}
  - {id: belov, name: Белов Игорь Павлович}
  - {id: yolkin, name: Ёлкин Андрей Юрьевич}
  - {id: kim, name: Ким Олег Юрьевич, attended: false}
"""
CLEAN = f"""{HEAD}\
questions:
  - title: О кредитном лимите
    decision: Установить лимит.
    votes: {{orlova: for, belov: against, yolkin: abstain}}
"""
VOTES = {"orlova": "for", "belov": "against", "yolkin": "abstain"}

EVERY_KEY = """\
id: 0b0e7c1e-7d0f-4a55-8d0c-3f6f1f0f4a11
number: 14/2026
date: 2026-04-18
time: 10:00
place: Москва
form: mixed
remoteMethod: ВКС
language: en
organization: АО «Пример Банк»
committee:
  name: Кредитный комитет
  type: credit
  seats: 5
  rules:
    quorum: {count: 2}
    majority: {atLeast: 2/3, of: cast}
    castingVote: true
    recusal: keeps_seats
  extra: {floor: 3}
members:
  - {id: orlova, name: Орлова Анна, position: Зампред, role: chair, attended: remote}
  - {id: belov, name: Белов Игорь, veto: true, attended: ballot, extra: {shares: 120}}
  - {id: kim, name: Ким Олег, role: deputy_chair, attended: false}
secretary: {name: Зуева Мария}
invited: [{name: Лапин Пётр, position: Аналитик}]
ballotDeadline: 2026-04-17 18:00
counters: [Зуева Мария]
certifier: {name: Рыбак Нина, position: Юрист}
opening: Заседание открыто.
closing: {fileId: closing.docx}
correction: {date: 2026-05-02, reason: Опечатка}
extra: {code: 007, urgent: true, tags: [a, 1.5]}
questions:
  - id: sever
    number: 3a
    title: О лимите
    speaker: Лапин П. О.
    discussion: {fileId: talk.docx}
    sourceFileId: drafts/sever.docx
    majority: {moreThan: 1/2, of: seats}
    chair: belov
    castingVote: against
    votes: {orlova: for, belov: against}
    dissents: [{member: belov, text: Возражаю}]
    actions: [{text: Подготовить договор, owner: Лапин П. О., due: 2026-05-01}]
    invited: [{name: Носов Иван}]
    extra: {amount: 1500000}
  - {title: О реструктуризации, kind: prkk, prkkExtractFileId: prkk.docx}
  - {title: О плане, decision: Утвердить план., outcome: adopted}
"""
EVERY_FILE = dict.fromkeys(["closing.docx", "talk.docx", "drafts/sever.docx", "prkk.docx"], "")

GENERAL = r"""
number: 1
date: 18.04.2026
endTime: 21.30
organization: ТСЖ «Клён»
committee: {name: Общее собрание, totalWeight: 1 000, unit: м², rules: {maxProxies: 1}}
members:
  - {id: orlova, name: Орлова Анна Сергеевна, role: chair, weight: '54,3'}
  - {id: belov, name: Белов Игорь Павлович, weight: 300, leftAfter: 3.10}
  - {id: yolkin, name: Ёлкин Андрей Юрьевич, weight: 45.7, joinedAt: roof}
  - {id: kim, name: Ким Олег Юрьевич, weight: 100, proxy: Белов И.П.}
  - {id: rybak, name: Рыбак Нина Львовна, weight: 420, proxy: Лапин Пётр Олегович}
  - {id: gusev, name: Гусев Пётр Ильич, voting: нет}
questions:
  - title: О смете
    section: Финансы
    decision: Утвердить смету.
    movedBy: Белов И.П.
    secondedBy: orlova
    votes: {all: за, Рыбак: не голосовала}
    majority: {count: 400}
    actions: [{text: Разослать смету, owner: [belov, Управляющая компания], due: до конца мая}]
    attachments: [смета.xlsx, {fileId: plan.pdf, title: План}]
  - id: roof
    title: О крыше
    votes: {rybak: самоотвод}
    motions:
      - kind: поправка
        decision: Крыть железом.
        movedBy: Ёлкин
        votes: {остальные: против, Ёлкин: за}
      - {title: Ремонт, sourceFileId: drafts\roof.docx, votes: единогласно}
    dissents: [{member: yolkin, fileId: dissent.docx}]
  - title: Выборы правления
    election:
      seats: 2
      candidates: [Носов Иван Ильич, Зуева Мария Ильинична, Котова Анна Петровна]
      ballots: {all: 'Носов, Зуева М.И.', Ёлкин: Котова}
  - number: 3.10
    title: Выборы ревизоров
    election:
      seats: 2
      method: кумулятивное
      candidates: [Носов Иван Ильич, Котова Анна Петровна]
      ballots:
        Орлова: {Носов: '108,6'}
        belov: {Носов: 100, Котова: 500}
        rybak: {Котова: 840}
  - {title: О споре, restricted: true, publicTitle: Разное, decision: Подать иск., votes: unanimous}
"""
GENERAL_FILES = dict.fromkeys(["смета.xlsx", "plan.pdf", "drafts/roof.docx", "dissent.docx"], "")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream


def read(content, files=None, name="meeting.yaml", limits=LIMITS):
    return read_meeting(ZipFolder(zipped({name: content, **(files or {})}), LIMITS), limits)


def meeting_of(content, files=None, name="meeting.yaml"):
    reading = read(content, files, name)
    assert reading.problems == []
    return reading.meeting


def only_problem(content, files=None, name="meeting.yaml", limits=LIMITS):
    (problem,) = read(content, files, name, limits).problems
    return problem


def with_question(*lines):
    """The first of `lines` is line 12 of the file."""
    return f"{HEAD}questions:\n  - title: О лимите\n" + "".join(f"    {line}\n" for line in lines)


def with_votes(votes):
    return with_question("decision: Установить.", f"votes: {votes}")
