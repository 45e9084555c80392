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
