# yaml-language-server: $schema=meeting.schema.json
# Замените имена и вопросы своими. Проверка: minutary check ПАПКА

number: 1/2026
date: 2026-04-17
time: "10:00"
place: г. Москва
form: in_person            # absentee — заочно, mixed — очно-заочно
language: ru
organization: ООО «Наша организация»
committee:
  name: Правление          # шаблоны и правила голосования — в templates/default/
members:
  - {id: gromova, name: Громова Елена Викторовна, position: генеральный директор, role: chair}
  - {id: sokolov, name: Соколов Дмитрий Андреевич, position: финансовый директор}
  - {id: levin, name: Левин Марк Борисович, position: директор по правовым вопросам}
  - {id: pak, name: Пак Ирина Олеговна, position: директор по персоналу, attended: false}
secretary: {name: Мельникова Дарья Игоревна}

questions:
  - title: Об утверждении бюджета
    speaker: Соколов Д.А.
    sourceFileId: drafts/budget.docx     # проект решения в Word
    votes: {gromova: за, sokolov: за, levin: воздержался}
    actions:
      - {text: Довести бюджет до подразделений, owner: Соколов Д.А., due: 2026-04-30}

  - title: О дате следующего заседания
    decision: Провести следующее заседание 15 мая 2026 г.   # короткое решение — текстом
    votes: {all: за}

  - title: О переезде офиса
    outcome: deferred      # без голосования: deferred, withdrawn или noted
