"""Awkward extracts and drafts, line by line. All are invented, and the marks are model-labelled.

A line that begins with `- ` must be left out, and any other must stay. `|` separates the cells of
a table's row, and `→` is a tab.
"""

from itertools import groupby
from textwrap import dedent

import pytest

from minutary.documents.cutting.lines import AmbiguousLayout, lines_of
from minutary.documents.cutting.prkk_block import cut_by_wording
from minutary.documents.cutting.trimming import trim_draft
from minutary.documents.template_set import TypeSettings
from minutary.word import Draft
from tests.documents.builders import LIMITS, word_file

PIECES = {
    "TOP": "- ВЫПИСКА ИЗ ПРОТОКОЛА № 4\n- заседания правления от 10.04.2026\n"
    "- Присутствовали: Носов Н.Н., Рябов Р.Р., Уткина У.У.\n- Кворум имеется.",
    "QUESTION": "- 2. О займе\nСЛУШАЛИ: Рябова Р.Р.\nРЕШИЛИ: Одобрить заём.",
    "SIGNED": "- Председатель→________→Н.Н. Носов\n- Секретарь→________→Е.Е. Ершова",
    "SHEET": "- ЛИСТ СОГЛАСОВАНИЯ\n- Юридическое управление|Левин М.Б.|Замечание: залог оспорим\n"
    "- Исп. Фомин А.С., вн. 2214",
}

EXTRACTS = {
    "no quorum for the question": """TOP
        - Вопрос № 2. О сделке
        Кворум по данному вопросу отсутствует, решение не принято.
        Итоги голосования: за — 2, против — 0.
        SIGNED""",
    "no quorum, said with the attendance": """- ВЫПИСКА ИЗ ПРОТОКОЛА № 4
        Присутствовали 2 из 7 членов. Кворума нет.
        QUESTION
        SIGNED
        ! PRKK_TEXT_KEPT""",
    "a quorum and an interested member in one line": """TOP
        - 2. О сделке
        Кворум имеется, Рябов Р.Р. в голосовании не участвует.
        РЕШИЛИ: одобрить.
        SIGNED""",
    "a member's statement among the attendance": """- ВЫПИСКА ИЗ ПРОТОКОЛА № 4
        - Присутствовали:
        - Носов Н.Н. — председатель правления;
        - Рябов Р.Р. (по видеосвязи).
        Уткина У.У. направила письменные возражения.
        - Кворум имеется.
        QUESTION
        SIGNED
        ! PRKK_TEXT_KEPT""",
    "appointed officers": """TOP
        - 2. О комиссии
        РЕШИЛИ:
        Создать комиссию в составе:
        Председатель комиссии: Рябов Р.Р.
        Секретарь комиссии: Уткина У.У.
        Члены комиссии: Тихонов Т.Т., Фомин Ф.Ф.
        SIGNED""",
    "appointed officers after a full stop, in columns": """TOP
        РЕШИЛИ: утвердить следующий состав комиссии.
        Председатель→Рябов Р.Р.
        Секретарь→Уткина У.У.

        - Председатель→Н.Н. Носов""",
    "appointed officers, then only a certification": """TOP
        РЕШИЛИ избрать:
        Фомин Ф.Ф.
        Председатель Рябов Р.Р.
        Секретарь Уткина У.У.
        - Выписка верна""",
    "appointed officers with no introduction": """TOP
        РЕШИЛИ: провести выборы руководства профкома.
        Председатель профкома — Рябов Р.Р.
        Заместитель председателя — Фомин Ф.Ф.
        SIGNED""",
    "appointed officers in a bare table": """TOP
        РЕШИЛИ: избрать президиум.
        Председатель|Рябов Р.Р.
        Секретарь|Уткина У.У.

        SIGNED""",
    "officers under a sentence that names nobody": """TOP
        РЕШИЛИ: избрать руководство комиссии.
        Председатель комиссии: Рябов Р.Р.
        Секретарь комиссии: Уткина У.У.
        - Выписка верна""",
    "plain signatures under a numbered list of people": """TOP
        РЕШИЛИ: избрать комиссию:
        1. Рябов Р.Р. — председатель
        2. Уткина У.У. — секретарь
        - Председатель: Носов Н.Н.
        - Секретарь: Ершова Е.Е.""",
    "plain signatures under a sentence that appoints nobody": """TOP
        РЕШИЛИ: назначить следующее заседание и составить отчёт.
        - Председатель→Носов Н.Н.
        - Секретарь→Ершова Е.Е.""",
    "a specimen signature": """TOP
        РЕШИЛИ: утвердить образец подписи:
        Генеральный директор ________ Рябов Р.Р.

        - Председатель→Носов Н.Н.""",
    "a stacked signature under a list of voters": """TOP
        QUESTION
        Голосовали против:
        Рябов Р.Р.
        - Председатель
        - ________ Н.Н. Носов""",
    "the terms of a loan under the title": """- ВЫПИСКА ИЗ ПРОТОКОЛА № 7
        - кредитного комитета от 10.04.2026
        Заёмщик: ООО «Ока»
        Сумма: 150 000 000 руб.
        РЕШИЛИ: выдать кредит.
        - Секретарь комитета: Ершова Е.Е.
        ! PRKK_TEXT_KEPT""",
    "a parish council": """- Riverside Parish Council
        - Extract from the Minutes of the meeting held on 4 May 2026
        - Present: Cllrs Orr (Chair), Bell, Kim and Park
        - Apologies: Cllr Shaw
        - 26/041 Playground
        RESOLVED to accept the lower quote. Proposed Cllr Bell, seconded Cllr Kim.
        - Signed ............................ Chair     Date ...............""",
    "the chair elected by name, and plain signatures": """TOP
        РЕШИЛИ: избрать председателем собрания Носова Н.Н.
        - Председатель собрания Носов Н.Н.
        - Секретарь собрания Ершова Е.Е.""",
    "a roll call that begins with the chair": """TOP
        QUESTION
        Результаты голосования|За|Против
        Председатель Носов Н.Н.|+|
        Рябов Р.Р.||+

        SIGNED""",
    "a roll call by signature": """TOP
        QUESTION
        Член правления|За|Против
        Носов Н.Н.|________|
        Рябов Р.Р.||________

        SIGNED""",
    "a roll call in paragraphs": """TOP
        QUESTION
        Голосовали:
        Рябов Р.Р.→за
        Председатель Носов Н.Н.→против
        - Председатель→Н.Н. Носов""",
    "a sentence about the chair comes last": """TOP
        QUESTION
        Председатель правления доложит об исполнении
        Секретарь направит копию заёмщику.
        - Председатель→Н.Н. Носов""",
    "who must act comes last": """TOP
        QUESTION
        Исполнитель: Рябов Р.Р.
        30.06.2026
        SIGNED
        - Исп. Петрова, тел. 12-34""",
    "the meeting closed for a reason": """TOP
        QUESTION
        Заседание закрыто досрочно по требованию Рябова Р.Р.
        SIGNED""",
    "a dissent after the signatures": """TOP
        QUESTION
        SIGNED
        ОСОБОЕ МНЕНИЕ
        Считаю заём невозвратным.
        Член правления→________→Р.Р. Рябов
        - Выписка верна
        - Секретарь→________→Е.Е. Ершова""",
    "a note between the signatures and the certification": """TOP
        QUESTION
        SIGNED
        Решение вступает в силу после согласия банка.
        - Выписка верна.
        - «10» апреля 2026 г.
        ! PRKK_TEXT_KEPT""",
    "an annex with its own signatures, before the extract's": """TOP
        QUESTION
        Приложение № 1 к решению
        Договор займа
        Директор→________→А.А. Азов
        Срок возврата — 1 год.
        SIGNED""",
    "an annex with no caption": """TOP
        QUESTION
        SIGNED
        График платежей
        Дата|Сумма
        30.06.2026|100
        ! PRKK_TEXT_KEPT""",
    "a heading that states the outcome": """TOP
        Вопрос № 2. О займе — снят с рассмотрения
        СЛУШАЛИ: Рябова Р.Р.
        SIGNED""",
    "a heading that alone gives the sum": """TOP
        2. О займе ООО «Ока» на 150 000 000 руб.
        РЕШИЛИ: одобрить.
        SIGNED""",
    "a quorum in bare figures": """TOP
        - 2. О займе
        Кворум по вопросу составляет 5 голосов, имеется 4.
        РЕШИЛИ: одобрить.
        SIGNED""",
    "a statement under the agenda": """TOP
        - Повестка дня:
        - 1. О бюджете.
        - 2. О займе.
        Вопрос о бюджете исключён из повестки.
        - По второму вопросу
        РЕШИЛИ: одобрить.
        SIGNED
        ! PRKK_TEXT_KEPT""",
    "officers listed after the signatures": """TOP
        QUESTION
        SIGNED
        Состав комиссии:
        Председатель ________ Рябов Р.Р.
        Член комиссии→Уткина У.У.
        ! PRKK_TEXT_KEPT""",
    "a heading and a speaker in one paragraph": """TOP
        2. О займе. Докладчик Рябов Р.Р.
        РЕШИЛИ: одобрить.
        SIGNED""",
    "a decision that sets another meeting's agenda": """TOP
        - 2. О созыве собрания
        РЕШИЛИ: утвердить повестку дня собрания:
        1. Об утверждении отчёта.
        2. О дивидендах.
        3. Избрание ревизора.
        4. Об аудиторе.
        Решение принято.
        SIGNED""",
    "two decisions on one question": """TOP
        - 2. О займе
        2.1. О сумме
        РЕШИЛИ: одобрить заём.
        2.2. О залоге
        РЕШИЛИ: принять залог.
        SIGNED
        ! PRKK_SECOND_DECISION""",
    "a company's general meeting": """- Общество с ограниченной ответственностью «Ока»
        - ОГРН 1027700000000, ИНН 7700000000
        - 390000, г. Рязань, ул. Ленина, д. 1
        - ВЫПИСКА ИЗ ПРОТОКОЛА № 3/2026
        - внеочередного общего собрания участников
        - г. Рязань→«14» апреля 2026 года
        - Форма проведения: совместное присутствие.
        - Время начала регистрации: 10 часов 00 минут.
        - На собрании присутствовали участники:
        - Иванов Иван Иванович, владеющий долей 60 % уставного капитала;
        - ООО «Волга» в лице генерального директора Петрова П.П. — 40 %.
        - Всего присутствуют участники, обладающие 100 % голосов. Собрание правомочно.
        - Председатель собрания: Иванов И.И.
        - Секретарь собрания: Петров П.П.
        - ПОВЕСТКА ДНЯ:
        - 2. Одобрение крупной сделки.
        - По второму вопросу повестки дня:
        Слушали Иванова И.И.
        Голосовали: «за» — 100 %.
        Решили: одобрить сделку.
        - Председатель собрания _____________ /Иванов И.И./
        - Секретарь собрания _____________ /Петров П.П./
        - Выписка верна:
        - Генеральный директор ООО «Ока» _____________ С.С. Сидоров
        - (подпись) (расшифровка подписи)
        - М.П.""",
    "a university council": """- МИНИСТЕРСТВО НАУКИ И ВЫСШЕГО ОБРАЗОВАНИЯ
        - Выписка из протокола № 8
        - заседания учёного совета
        - от 25 марта 2026 г.
        - Председатель – ректор Носов Н.Н.
        - Учёный секретарь – Ершова Е.Е.
        - Присутствовало 38 из 45 членов совета.
        СЛУШАЛИ: о выдвижении Рябова Р.Р.
        ПОСТАНОВИЛИ: рекомендовать Рябова Р.Р.

        - Председатель учёного совета,
        - профессор→Н.Н. Носов
        - Учёный секретарь→Е.Е. Ершова""",
    "an English board": """- HARBOUR HOLDINGS LIMITED
        - (the "Company")
        - Extract from the minutes of a meeting of the board held at 1 Quay Road on 4 May 2026
        - Present:|Ann Orr (Chair)
        - |Ian Bell
        - In attendance:|Mary Shaw (Company Secretary)
        - The Chair noted that a quorum was present and declared the meeting open.
        Mr Bell declared an interest in item 4 and did not vote.
        - 4. BANK FACILITY
        IT WAS RESOLVED that the facility be accepted and that these be appointed to sign:
        Ann Orr, Chair
        Mary Shaw, Secretary

        - Certified a true extract
        - ....................................
        - Mary Shaw
        - Company Secretary
        - Date: 6 May 2026
        ! PRKK_TEXT_KEPT""",
    "an American certificate that states the vote": """- CERTIFIED COPY OF RESOLUTIONS
        - I, Mary Shaw, Secretary of Harbor Inc., do hereby certify that these are true copies:
        RESOLVED, that the following officers are elected:
        President→Ann Orr
        Secretary→Mary Shaw
        RESOLVED FURTHER, that they may sign.
        I further certify that the resolutions were adopted by a vote of 4 to 1.
        - IN WITNESS WHEREOF, I have set my hand this 4th day of May, 2026.
        - ______________________
        - Mary Shaw, Secretary""",
    "English, not quorate": """- EXTRACT OF MINUTES
        - Present: Ann Orr, Ian Bell
        - Item 4: The loan
        A quorum was not present for this item.
        Motion: that the loan be made.
        - Signed: ____________ Chair""",
}

SECOND_QUESTIONS = {
    "a later number": "5. О премии директору\nРЕШИЛИ: Выплатить премию.",
    "an earlier number": "1. О премии директору\nРЕШИЛИ: Выплатить премию.",
    "no opening word": "5. О премии директору\nВыплатить премию.",
    "no subject": "5. Премия директору\nРЕШИЛИ: Выплатить премию.",
    "no subject, and a full stop": "5. Премия директору.\nРЕШИЛИ: Выплатить премию.",
    "no subject and no decision": "3. Премия директору\nИнформация принята к сведению.",
    "no number": "О премии директору\nРЕШИЛИ: Выплатить премию.",
    "an ordinal": "По пятому вопросу решили: выплатить премию.",
    "in the label": "Решение по вопросу № 5: выплатить премию.",
    "after the decision's own list": "1. Выдать.\n2. Поручить.\n3. О премии\nРЕШИЛИ: выплатить.",
    "any other business": "РАЗНОЕ\nРЕШИЛИ: выплатить премию.",
    "after an annex": "Приложение 1\nСтавка 5 %\n5. О премии\nРЕШИЛИ: выплатить.",
    "after the signatures": "SIGNED\n5. О премии\nВыплатить премию.",
    "a second extract after an annex": "SIGNED\nПриложение 1\nСтавка 5 %\nTOP\nРЕШИЛИ: выплатить.",
}

AUTO = {"trim": "auto"}
PATTERNS = {"draftStart": "РЕШИЛИ:", "draftEnd": "ЛИСТ СОГЛАСОВАНИЯ"}
DRAFTS = {
    "a stamp, a title, a label and a sheet": (
        AUTO,
        """- ПРОЕКТ
        - Решение Кредитного комитета по вопросу «О гарантии»
        - Кредитный комитет РЕШИЛ:
        1. Выдать гарантию.
        - СОГЛАСОВАНО:
        - Юридическое управление|Левин М.Б.|Замечание: залог оспорим
        - Исп. Фомин А.С., вн. 2214""",
    ),
    "a sheet in paragraphs": (
        AUTO,
        """- П Р О Е К Т
        - Р Е Ш И Л И :
        Выдать кредит.
        - Проект вносит:
        - Начальник кредитного отдела→Фомин А.С.
        - Согласовано:
        - Правовое управление
        - ________ М.Б. Левин
        - «__» ________ 2026 г.
        - Замечания: залог оспорим, заёмщику не сообщать.""",
    ),
    "approvals above the decision": (
        AUTO,
        """- Проект от 12.03.2026, версия 3
        - СОГЛАСОВАНО
        - Начальник управления ________ М.Б. Левин
        1. Выдать кредит.
        2. Контроль возложить на Фомина А.С.""",
    ),
    "English": (
        AUTO,
        """- DRAFT – FOR APPROVAL
        - IT WAS RESOLVED:
        1. That the loan be made.
        - Reviewed by:
        - Ian Bell, Legal→4 May 2026
        Schedule 1
        Tranche|Amount
        A|100""",
    ),
    "words that only look like a stamp or a sheet": (
        AUTO,
        """Проект договора с ООО «Ока» одобрить.
        Проект|Сумма
        Север|100
        Согласовано предоставление отсрочки.
        Лист согласования к договору хранить в деле.
        Approved by the regulator, the plan takes effect in May.""",
    ),
    "a preamble keeps its label": (
        AUTO,
        """- ПРОЕКТ
        В связи с обращением заёмщика комитет
        РЕШИЛ:
        Продлить кредит.
        ! DRAFT_LABEL_KEPT""",
    ),
    "an approval sheet that is the form being approved": (
        AUTO,
        """Утвердить форму согласно приложению.
        Приложение 1
        ЛИСТ СОГЛАСОВАНИЯ
        Должность|ФИО|Подпись
        ! APPROVAL_SHEET_KEPT""",
    ),
    "unknown text after the sheet": (
        AUTO,
        """Выдать кредит.
        SHEET
        Ставка может быть снижена до 12 %.
        ! DRAFT_TEXT_KEPT""",
    ),
    "a table of people after the sheet": (
        AUTO,
        """Премировать работников по списку.
        - СОГЛАСОВАНО:
        - Главный бухгалтер ________ Левин М.Б.

        ФИО|Должность|Премия
        Фомин А.С.|инженер|50 000
        ! DRAFT_TEXT_KEPT""",
    ),
    "patterns that miss": (
        PATTERNS,
        """ПРОЕКТ
        Кредитный комитет РЕШИЛ:
        Выдать гарантию.
        СОГЛАСОВАНО:
        Юрист|Левин М.Б.
        ! DRAFT_STAMP_KEPT DRAFT_LABEL_KEPT APPROVAL_SHEET_KEPT""",
    ),
    "a start pattern that matches only in an annex": (
        PATTERNS,
        """Одобрить решение дочернего общества.
        Приложение 1
        РЕШИЛИ:
        Выплатить дивиденды.""",
    ),
    "a note for the committee after the sheet": (
        PATTERNS,
        """Выдать кредит.
        SHEET
        - Пояснительная записка
        - План заёмщика нереален.
        Приложение 1
        Ставка 5 %""",
    ),
}
ANNEXES = {
    "after the sheet": "- РЕШИЛИ:\nВыдать.\nSHEET\nПриложение 1. График\nТранш|100",
    "before the sheet": "- РЕШИЛИ:\nВыдать.\nПриложение № 1\nк решению\nТранш|100\nSHEET",
    "on both sides": "Выдать.\nПРИЛОЖЕНИЕ А\nСтавка 5 %\nSHEET\nПРИЛОЖЕНИЕ Б\nСрок 1 год",
    "each with a sheet": "Выдать.\nSHEET\nПриложение 1\nСтавка 5 %\nSHEET\nПриложение 2\nСрок год",
    "with no caption": "Выдать.\nSHEET\nГрафик погашения\nТранш|100",
    "under an approval mark": "Выдать.\nSHEET\nУТВЕРЖДЕНО\nрешением комитета\nПравила выдачи",
    "in a corner table": "Выдать.\nSHEET\n|Приложение 1 к решению\nСтавка 5 %",
    "with a stamp of its own": "Выдать.\nSHEET\nПриложение 1\nПРОЕКТ\nДоговор займа",
    "a caption that names the draft": "- Приложение № 3 к протоколу\n- ПРОЕКТ\n- РЕШИЛИ:\nВыдать.",
}


def laid_out(layout):
    """The file's lines, the text of those that must stay, and the codes of the warnings."""
    rows = [row.strip() for row in dedent(layout).split("\n")]
    rows = [each for row in rows for each in PIECES.get(row, row).replace("→", "\t").split("\n")]
    codes = rows.pop().split()[1:] if rows[-1].startswith("!") else []
    blocks = []
    for in_table, group in groupby((row.removeprefix("- ") for row in rows), lambda r: "|" in r):
        texts = list(group)
        blocks += [tuple(row.split("|") for row in texts)] if in_table else texts
    staying = [" ".join(row.replace("|", " ").split()) for row in rows if not row.startswith("- ")]
    return (
        lines_of(Draft.open(word_file(*blocks), LIMITS).outline()),
        [*filter(None, staying)],
        codes,
    )


def result(cut):
    return [line.text for line in cut.kept()], [code for code, _ in cut.warnings]


@pytest.mark.parametrize("name", EXTRACTS)
def test_an_extract_loses_only_what_is_known(name):
    lines, staying, codes = laid_out(EXTRACTS[name])
    assert result(cut_by_wording(lines, None, None)) == (staying, codes)


@pytest.mark.parametrize("name", SECOND_QUESTIONS)
def test_a_second_question_is_refused(name):
    lines, _, _ = laid_out(f"TOP\nQUESTION\n{SECOND_QUESTIONS[name]}\nSIGNED")
    with pytest.raises(AmbiguousLayout, match=r"second question|comes after the signature"):
        cut_by_wording(lines, None, None)


@pytest.mark.parametrize(
    "statement",
    [
        "Заёмщик просит отсрочку до конца года.",
        "Рябов Р.Р. возражал.",
        "Сумма 150 000 000 руб.",
        "Кворум отсутствует",
        "Председатель использовал право решающего голоса.",
        "Секретарь Ершова Е.Е. голосовала против",
        "Дата: решение отменено судом",
        "The loan is subject to audit.",
    ],
)
def test_a_statement_is_kept_or_refused_wherever_it_stands(statement):
    rows = "\n".join(PIECES[name] for name in ("TOP", "QUESTION", "SIGNED")).split("\n")
    for at in range(1, len(rows) + 1):
        lines, _, _ = laid_out("\n".join([*rows[:at], statement, *rows[at:]]))
        try:
            kept, _ = result(cut_by_wording(lines, None, None))
        except AmbiguousLayout:
            continue
        assert statement in kept, at


@pytest.mark.parametrize("name", DRAFTS)
def test_a_draft_is_trimmed_or_warned_of(name):
    settings, layout = DRAFTS[name]
    lines, staying, codes = laid_out(layout)
    assert result(trim_draft(lines, None, TypeSettings(**settings), True)) == (staying, codes)


@pytest.mark.parametrize("settings", [AUTO, PATTERNS, AUTO | PATTERNS], ids=str)
@pytest.mark.parametrize("name", ANNEXES)
def test_an_annex_stays_wherever_it_stands(name, settings):
    lines, staying, _ = laid_out(ANNEXES[name])
    assert result(trim_draft(lines, None, TypeSettings(**settings), True)) == (staying, [])


def test_an_annex_above_the_start_pattern_stays():
    lines, staying, _ = laid_out("- ПРОЕКТ\nПриложение 1\nТранш|100\n- РЕШИЛИ:\nВыдать.")
    assert result(trim_draft(lines, None, TypeSettings(**PATTERNS), True)) == (staying, [])
