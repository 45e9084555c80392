# A general meeting of homeowners, who vote by square metres. Every name and figure is invented.
# The owners, their areas, their proxies and their votes are in votes.csv.
number: 1/2026
date: 2026-05-23
time: "11:00"
endTime: "13:20"
place: г. Тверь, Кленовая ул., д. 7, холл первого этажа
language: ru
organization: ТСЖ «Кленовая, 7»
committee:
  name: Общее собрание собственников помещений
  unit: м²
  rules:
    quorum: {moreThan: 1/2}
    maxProxies: 2
chair: {name: Воронцов Илья Андреевич, position: управляющий}
secretary: Лебедева Ольга Николаевна
counters: [Зайцев Артём Игоревич]
votesFile: votes.csv

questions:
  - title: Об утверждении сметы на 2026 год
    speaker: Воронцов И.А.
    decision: >-
      Утвердить смету доходов и расходов на 2026 год и плату за содержание общего имущества
      в размере 38,50 рубля за квадратный метр в месяц.

  - title: О капитальном ремонте кровли
    sourceFileId: drafts/roof.docx
    majority: {atLeast: 2/3, of: seats}
    actions:
      - {text: Собрать предложения трёх подрядчиков, owner: Воронцов И.А., due: в течение месяца}

  - title: Об установке шлагбаума
    decision: Установить шлагбаум на въезде во двор.
    majority: {atLeast: 2/3, of: seats}

  - title: О выборах правления
    election:
      seats: 3
      candidates:
        - Агеева Нина Петровна
        - Данилов Сергей Олегович
        - Лебедева Ольга Николаевна
        - Фролов Юрий Семёнович

  - title: О вознаграждении председателя правления
    decision: Установить председателю правления вознаграждение 15 000 рублей в месяц.
    secret: true
    counts: {for: 702.4, against: 398.1, abstain: 96.7, invalid: 41.2}
