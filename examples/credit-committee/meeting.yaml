# A bank's credit committee. Every name and figure is invented.
number: 14/2026
date: 2026-04-17
time: "10:00"
endTime: "12:15"
place: г. Москва, Озерковская наб., д. 12, переговорная № 3
remoteMethod: видео-конференц-связь
language: ru
organization: АО «Банк Заречье»
committee:
  name: Кредитный комитет
  type: credit
  rules:
    quorum: {moreThan: 1/2}
    castingVote: true
members:
  - {id: gromova, name: Громова Елена Викторовна, position: заместитель председателя правления, role: chair}
  - {id: sokolov, name: Соколов Дмитрий Андреевич, position: директор по рискам, veto: true}
  - {id: yusupova, name: Юсупова Алия Маратовна, position: финансовый директор, role: deputy_chair}
  - {id: tkachenko, name: Ткаченко Павел Ильич, position: директор корпоративного бизнеса}
  - {id: levin, name: Левин Марк Борисович, position: начальник юридического управления}
  - {id: pak, name: Пак Ирина Олеговна, position: начальник казначейства, attended: remote}
  - {id: ershov, name: Ершов Глеб Николаевич, position: начальник управления залогов, joinedAt: 6}
secretary: {name: Мельникова Дарья Игоревна, position: секретарь комитета}
certifier: {name: Мельникова Дарья Игоревна, position: Секретарь кредитного комитета}
invited:
  - {name: Фомин Артём Сергеевич, position: старший кредитный аналитик}

questions:
  - title: О кредитной линии ООО «Северная верфь-сервис»
    section: Сделки, лимиты и ставки
    speaker: Фомин А.С.
    sourceFileId: drafts/credit-line.docx
    votes: {gromova: for, sokolov: for, yusupova: for, tkachenko: for, levin: for, pak: for}
    actions:
      - {text: Подготовить кредитный договор и договоры залога, owner: Левин М.Б., due: 2026-04-30}
    attachments:
      - {fileId: attachments/limit-schedule.docx, title: График снижения лимита}

  - title: О банковской гарантии для АО «Волжский элеватор»
    speaker: Фомин А.С.
    discussion: >-
      Ткаченко П.И. сообщил, что его близкий родственник входит в совет директоров принципала,
      и покинул заседание на время рассмотрения вопроса.
    sourceFileId: drafts/guarantee.docx
    votes: {gromova: for, sokolov: for, yusupova: for, tkachenko: recused, levin: for, pak: abstain}

  - title: О лимитах концентрации кредитного портфеля на II квартал 2026 года
    speaker: Соколов Д.А.
    motions:
      - kind: amendment
        movedBy: tkachenko
        secondedBy: pak
        decision: Установить предельную долю строительной отрасли 18 % вместо 15 %.
        votes: {all: against, tkachenko: for, pak: for}
    sourceFileId: drafts/concentration.docx
    votes: {gromova: for, sokolov: for, yusupova: for, tkachenko: against, levin: for, pak: for}
    dissents:
      - member: tkachenko
        text: >-
          Лимит на строительную отрасль не оставляет места для двух уже согласованных сделок.
          Предлагаю сохранить его на уровне 18 % до конца полугодия.
    actions:
      - {text: Довести лимиты до филиалов, owner: Соколов Д.А., due: 2026-04-24}

  - title: Об овердрафте ООО «Полярная логистика»
    speaker: Ткаченко П.И.
    sourceFileId: drafts/overdraft.docx
    votes: {gromova: against, sokolov: against, yusupova: against, tkachenko: for, levin: abstain, pak: for}

  - title: О ставках по кредитам малому бизнесу
    speaker: Пак И.О.
    decision: >-
      Установить с 1 мая 2026 г. минимальную ставку по оборотным кредитам малому бизнесу
      в размере ключевой ставки Банка России, увеличенной на 3,5 процентного пункта.
    votes: {gromova: for, sokolov: for, yusupova: against, tkachenko: against, levin: against, pak: for}

  - title: О реструктуризации задолженности ООО «Тепличный комплекс Ока»
    section: Качество портфеля и залоги
    restricted: true   # protocol-public.docx has only its number and its public title
    publicTitle: О реструктуризации задолженности заёмщика
    kind: prkk
    prkkExtractFileId: extracts/restructuring.docx

  - title: О качестве кредитного портфеля за I квартал 2026 года
    speaker: Соколов Д.А.
    discussion: >-
      Доля просроченной задолженности снизилась за квартал с 3,1 до 2,8 %.
      Нарушений установленных лимитов не выявлено.
    outcome: noted

  - title: О замене предмета залога по кредиту ИП Карасёва Н.Т.
    decision: Согласовать замену залога автомобиля залогом торгового оборудования.
    motions:
      - {kind: defer, movedBy: ershov, votes: {all: for, pak: not_voting}}
    actions:
      - {text: Представить отчёт независимого оценщика, owner: Ершов Г.Н., due: 2026-05-15}
      - {text: Проверить права залогодателя, owner: [levin, ershov], due: до следующего заседания}
