"""Lines that look like attendance, signatures or approvals, and usual layouts that don't.

All are invented, and the marks are model-labelled. `test_cutting_layouts` explains them.
"""

import pytest

from minutary.documents.cutting.lines import AmbiguousLayout
from minutary.documents.cutting.prkk_block import cut_by_wording
from minutary.documents.cutting.trimming import trim_draft
from minutary.documents.template_set import TypeSettings
from tests.documents.test_cutting_layouts import laid_out, result

CERTIFIED = "\n- Выписка верна\n- Секретарь→________→Е.Е. Ершова"


def check_extract(layout):
    lines, staying, codes = laid_out(layout)
    assert result(cut_by_wording(lines, None, None)) == (staying, codes)


def check_draft(layout):
    lines, staying, codes = laid_out(layout)
    assert result(trim_draft(lines, None, TypeSettings(trim="auto"), True)) == (staying, codes)


@pytest.mark.parametrize(
    "line",
    [
        "Присутствуют 3 из 9 членов комитета, что недостаточно для кворума.",
        "Кворум составляет 40 %, что менее установленных уставом 50 %.",
        "Заседание не является правомочным.",
        "Кворум имеется по всем вопросам, кроме вопроса 2.",
        "The meeting was no longer quorate.",
        "The Chair noted that the meeting wasn't quorate.",
        "A quorum was present for all items except item 2.",
        "Tom Brown (conflicted; took no part in item 2)",
        "Ким О.Ю. (заявил отвод по вопросу 2)",
        "Форма голосования: открытое; голос Кима О.Ю. не учтён",
        "Период действия лимита|до 31.12.2026",
        "Наименование заёмщика: ООО «Ромашка»",
        "Протокол разногласий к договору подписан заёмщиком.",
        "Состав залога: склад, земельный участок",
    ],
)
def test_a_statement_among_the_particulars_stays(line):
    check_extract(
        f"- ВЫПИСКА\n- Присутствовали: Носов Н.Н.\n{line}\nQUESTION\nSIGNED\n! PRKK_TEXT_KEPT"
    )


@pytest.mark.parametrize("stamp", ["АННУЛИРОВАНО", "ПРОЕКТ", "DRAFT – SUBJECT TO APPROVAL"])
def test_a_stamp_on_a_finished_extract_stays(stamp):
    check_extract(f"{stamp}\nTOP\nQUESTION\nSIGNED\n! PRKK_TEXT_KEPT")


@pytest.mark.parametrize(
    "lines",
    [
        "Член комитета ________ О.Ю. Ким (с оговоркой)",
        "Ким О.Ю. ________ Замечания в письме",
        "Мнение члена комитета Кима О.Ю.\nЗалог мал.\nЧлен комитета ________ О.Ю. Ким",
        "Выписка верна, решение вступает в силу после согласия банка.",
        "I certify that this is a true extract and that the resolution was amended on 5 May.",
    ],
)
def test_a_reservation_among_the_signatures_stays(lines):
    laid, staying, _ = laid_out(f"TOP\nQUESTION\nSIGNED\n{lines}")
    assert result(cut_by_wording(laid, None, None))[0] == staying


@pytest.mark.parametrize(
    "end",
    [
        "Носов Н.Н.|ЗА|________\nРябов Р.Р.|ЗА|________",
        "Jane Smith→Yes→________\nTom Brown→No→________",
        "2.2. Выписка выдана для предъявления в банк.",
        "Dated cheques above that limit need two signatures.",
        "Утвердить результаты выборов.\nПредседатель правления — Рябов Р.Р.",
        "Избраны\nПредседатель→Рябов Р.Р.\nСекретарь→Уткина У.У.",
        "The nominees below are elected.\nPresident|Peter Green\nSecretary|Sue White",
    ],
)
def test_the_end_of_a_decision_is_no_signature(end):
    check_extract(f"TOP\nQUESTION\n{end}\n{CERTIFIED}")


def test_an_election_keeps_its_officers_however_it_is_worded():
    decision = "RESOLVED that those put forward do serve.\nChair: Peter Green\nSecretary: Sue White"
    check_extract(f"TOP\n- 2. Election of officers\n{decision}\n{CERTIFIED}")


@pytest.mark.parametrize(
    "second",
    [
        "Четвёртый вопрос повестки дня: увольнение директора.\nРешение: уволить.",
        "Пункт 4 повестки дня. Увольнение\nРешение: уволить.",
        "IV. Об увольнении директора.\nПринято решение: уволить.",
        "Разное.\nПринято решение: уволить.",
        "Any other business\nIt was resolved that Mr Green be dismissed.",
        "5. Dismissal of the director.\nThe Board agreed to dismiss Mr Green.",
    ],
)
def test_a_second_question_is_refused(second):
    with pytest.raises(AmbiguousLayout, match="second question"):
        cut_by_wording(laid_out(f"TOP\nQUESTION\n{second}\nSIGNED")[0], None, None)


@pytest.mark.parametrize(
    "rest",
    [
        "Рассмотрели вопрос об увольнении.\nРешение: уволить.\nSIGNED",
        "SIGNED\nПриложение № 1\nВопрос № 4. Об увольнении\nРешение: уволить.",
    ],
)
def test_a_second_decision_is_warned_of(rest):
    check_extract(f"TOP\nQUESTION\n{rest}\n! PRKK_SECOND_DECISION")


@pytest.mark.parametrize(
    "items",
    [
        "- 1. О списании долга в сумме 5 млн руб.\n- 2. О займе\n- 3. Разное.",
        "- 1. Об увольнении\n- Докладчик: Ким О.Ю.\n- 2. О займе\n- Докладчик: Рябов Р.Р.",
    ],
)
def test_the_agenda_tells_nothing_of_another_question(items):
    check_extract(f"TOP\n- Повестка дня:\n{items}\nQUESTION\nSIGNED")


@pytest.mark.parametrize(
    "question",
    [
        "- Первый вопрос повестки дня: Об отчёте.\nПринятое решение: утвердить.",
        "- Пункт 3 повестки дня. О займе\nРешение: одобрить.",
        "- III. О займе\nРЕШИЛИ: одобрить.",
        "Совет директоров АО «Пример» РЕШИЛ:\n1. Одобрить заём.",
        "Правление ПОСТАНОВЛЯЕТ:\n1. Одобрить заём.",
        "Единогласно принято решение одобрить заём.",
        "A motion was made by Tom Brown to approve the budget.\nThe motion carried.",
        "After due consideration, IT WAS RESOLVED that the loan be approved.",
        "- Место проведения|г. Казань\n- Председательствовал|Носов Н.Н.\nQUESTION",
        "- Venue|Boardroom\n- In attendance|Mary Jones (Secretary)\nQUESTION",
        "- Кворум имеется (не менее 50 % голосов).\nQUESTION",
    ],
)
def test_a_usual_beginning_goes_through(question):
    check_extract(f"TOP\n{question}\nSIGNED")


@pytest.mark.parametrize(
    "signatures",
    [
        "- Зав. кафедрой→И.И. Иванов\n- Секретарь→П.П. Петров",
        "- Председатель|[подпись]|Н.Н. Носов",
        "- Председатель→Ә.Қ. Нұрланов\n- Секретарь→Мамедов Р.А. оглы",
        "- Respectfully submitted,\n- Mary Jones, Secretary",
        "- ATTEST:\n- ________\n- Mary Jones, City Clerk",
    ],
)
def test_usual_signatures_go(signatures):
    check_extract(f"TOP\nQUESTION\n{signatures}")


@pytest.mark.parametrize(
    "stamp",
    ["DRAFT – FOR BOARD APPROVAL", "Draft v3 (TB comments)", "ПРОЕКТ (не для распространения)"],
)
def test_an_unusual_stamp_is_warned_of(stamp):
    check_draft(f"{stamp}\n1. Одобрить заём.\n! DRAFT_STAMP_KEPT")


@pytest.mark.parametrize(
    "end",
    [
        "- Лист согласования № 15 от 12.04.2026\n- Ким О.Ю.|Согласовано",
        "- Результаты согласования в СЭД\n- Ким О.Ю.|Согласовано",
        "- СПРАВКА О СОГЛАСОВАНИИ\n- Ким О.Ю. — залог оспорим",
        "Согласующий|Замечания\nКим О.Ю.|залог оспорим\n! APPROVAL_SHEET_KEPT",
        "Согласовано с юристом, замечание: залог оспорим.\n! APPROVAL_SHEET_KEPT",
        "Legal review: Tom Brown – the security is doubtful\n! APPROVAL_SHEET_KEPT",
        "Согласовано: Петров П.П., с окладом 300 000 руб.",
        "Approved by: Jane Smith, Tom Brown\nOpposed: Ann Lee",
        "- СОГЛАСОВАНО: Ким О.Ю.\nРаботник|Комментарий\nБелов И.П.|премия\n! DRAFT_TEXT_KEPT",
        "- СОГЛАСОВАНО: Ким О.Ю.\nСОСТАВ КОМИССИИ\nПредседатель→Рябов Р.Р.",
        "- СОГЛАСОВАНО: Ким О.Ю.\nОсобое мнение Белова И.П.\nЗалог мал.\n! DRAFT_TEXT_KEPT",
    ],
)
def test_only_an_approval_sheet_goes_and_a_likely_one_is_warned_of(end):
    check_draft(f"1. Одобрить заём.\n{end}")


@pytest.mark.parametrize(
    "top",
    [
        "Проект\n«Северный поток»",
        "Проект\n«Банк будущего»",
        "Проект\nреконструкции склада",
        "Проект\nМодернизация склада",
        "ПРОЕКТ\nРЕКОНСТРУКЦИИ СКЛАДА",
    ],
)
def test_the_first_word_of_a_projects_name_stays_with_a_warning(top):
    check_draft(f"{top}\n1. Утвердить смету.\n! DRAFT_STAMP_KEPT")


@pytest.mark.parametrize(
    "top",
    ["- Проект", "- Проект\n«О займе»", "- Проект\nпо вопросу 3", "- ПРОЕКТ\nКредит для ООО «Ока»"],
)
def test_a_stamp_above_a_title_or_a_clause_goes(top):
    check_draft(f"{top}\nОдобрить заём")


APPROVERS = "- Юрист|Левин М.Б.|Согласовано\n- Финансовый отдел||12.03.2026\n- Риски|Ким О.Ю.|"


@pytest.mark.parametrize("caption", ["- ЛИСТ СОГЛАСОВАНИЯ", "- ЛИСТ СОГЛАСОВАНИЯ||"])
@pytest.mark.parametrize(
    "fused",
    [
        "Транш|Сумма|Срок\nПервый|100|май\n! DRAFT_TEXT_KEPT",
        "Лимиты||\nТранш|Сумма|Срок\nПервый|100|май\n! DRAFT_TEXT_KEPT",
        "Работник|Премия|Комментарий\nБелов И.П.|50 000|за квартал\n! DRAFT_TEXT_KEPT",
        "Белов И.П.|премия|50 000 руб.\n! DRAFT_TEXT_KEPT",
        "Приложение 1||\nПервый|100|май",
    ],
)
def test_a_table_fused_to_the_approvers_stays(caption, fused):
    check_draft(f"1. Одобрить заём.\n{caption}\n{APPROVERS}\n{fused}")


def test_an_odd_row_among_the_approvers_goes_with_them():
    rest = "- Казначейство|в отпуске|до мая\n- Аудит|Носов Н.Н.|Согласовано\n- Налоги||"
    check_draft(f"1. Одобрить заём.\n- ЛИСТ СОГЛАСОВАНИЯ\n{APPROVERS}\n{rest}")


def test_an_agenda_that_the_question_sets_keeps_its_speakers():
    agenda = (
        "Повестка дня собрания:\n1. Утвердить отчёт.\nДокладчик: Ким О.Ю.\n2. Избрать ревизора."
    )
    check_extract(f"TOP\n- Вопрос № 3. О созыве\n{agenda}\nРЕШИЛИ: согласиться.\nSIGNED")
