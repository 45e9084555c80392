"""Cutting a question's block out of extracts that others laid out. The layouts are invented."""

import pytest

from minutary.errors import ErrorCode, Refusal
from tests.documents.builders import (
    generate,
    lines,
    meeting_of,
    packed,
    parts,
    question,
    templates_of,
    word_file,
)
from tests.support import docx_writing

TOP = [
    "АО «Банк»",
    "ВЫПИСКА ИЗ ПРОТОКОЛА № 9",
    "заседания комитета по проблемным активам",
    "г. Москва\t\t14 апреля 2026 г.",
]
ROLL = ["Присутствовали:", "1. Соколов Д.А.", "2. Левин М.Б.", "3. Ершов Г.Н."]
QUORUM = "Кворум имеется."
HEARD = "СЛУШАЛИ: Ершова Г.Н. о положении заёмщика."
VOTED = "ГОЛОСОВАЛИ: «за» — 3, «против» — 0."
DECIDED = ["РЕШИЛИ:", "1. Продлить срок возврата кредита.", "2. Предоставить отсрочку."]
BLOCK = [HEARD, VOTED, *DECIDED]
SIGNED = ["Председатель\t______________\tД.А. Соколов", "Выписка верна"]
ENGLISH_TOP = [
    "Harbour Bank plc",
    "CERTIFIED EXTRACT from the minutes of the Risk Committee",
    "Present: Ann Orr (Chair), Ian Bell, Owen Kim",
    "The Chair noted that a quorum was present.",
]
RESOLVED = ["IT WAS RESOLVED:", "1. That the loan be extended.", "2. That the fee be waived."]

# Each layout: what is above the block, the block, and what is below it.
LAYOUTS = {
    "a numbered heading": ([*TOP, *ROLL, QUORUM, "2. О реструктуризации"], BLOCK, SIGNED),
    "a heading with the next number of the roll": (
        [*TOP, *ROLL, "4. О реструктуризации"],
        BLOCK,
        SIGNED,
    ),
    "a heading that is not a subject": (
        [*TOP, *ROLL, "4. Реструктуризация долга ООО «Ока»"],
        BLOCK,
        SIGNED,
    ),
    "no heading": ([*TOP, *ROLL, QUORUM], BLOCK, SIGNED),
    "no heading and no quorum": ([*TOP, *ROLL], BLOCK, SIGNED),
    "an ordinal": ([*TOP, *ROLL, "По третьему вопросу повестки дня:"], BLOCK, SIGNED),
    "a title under its name": ([*TOP, "Вопрос № 3", "О реструктуризации"], BLOCK, SIGNED),
    "a Word heading": ([*TOP, QUORUM, "# Реструктуризация долга"], BLOCK, SIGNED),
    "automatic numbers": (
        [*TOP, "Присутствовали:", "* Соколов Д.А.", "* Левин М.Б.", QUORUM, "* О кредите"],
        BLOCK,
        SIGNED,
    ),
    "an agenda above": (
        [*TOP, *ROLL, "ПОВЕСТКА ДНЯ:", "1. О бюджете", "2. О кредите", "2. О кредите"],
        BLOCK,
        SIGNED,
    ),
    "an agenda of one": ([*TOP, "Повестка дня:", "5. О кредите"], BLOCK, SIGNED),
    "a speaker in the heading line": (
        [*TOP, *ROLL],
        ["По первому вопросу выступил Ершов Г.Н.", *DECIDED],
        SIGNED,
    ),
    "a decision in the heading line": (
        [*TOP, *ROLL],
        ["По первому вопросу: продлить срок возврата кредита.", VOTED],
        SIGNED,
    ),
    "a sentence in the heading line": (
        [*TOP, *ROLL],
        ["По первому вопросу повестки дня кредит продлён на год.", VOTED],
        SIGNED,
    ),
    "officers named below the quorum": (
        [*TOP, QUORUM, "Председатель: Соколов Д.А.", "Секретарь: Зуева Д.И."],
        BLOCK,
        SIGNED,
    ),
    "no opening word": ([*TOP, *ROLL, QUORUM, "3. О кредите"], DECIDED[1:], SIGNED),
    "members' remarks before the decision": (
        [*TOP, *ROLL, "7. О кредите"],
        ["Члены комитета отметили:", "залог достаточен.", *DECIDED],
        SIGNED,
    ),
    "a quorum of its own": ([*TOP, "3. О кредите", "Кворум по вопросу имеется."], BLOCK, SIGNED),
    "attendance in a table": (
        [*TOP, "Присутствовали:", (["1", "Соколов Д.А.", "председатель"], ["2", "Левин М.Б."])],
        BLOCK,
        SIGNED,
    ),
    "signatures in a table": (
        TOP,
        BLOCK,
        ["", (["Председатель комитета", "", "Д.А. Соколов"], ["Секретарь", "", "Д.И. Зуева"])],
    ),
    "signatures padded with spaces": (
        TOP,
        BLOCK,
        ["", "   Председатель            Д.А. Соколов", "Исп. Петрова, тел. 12-34"],
    ),
    "a certification alone": (TOP, BLOCK, ["Верно:", "Секретарь комитета ______ Д.И. Зуева"]),
    "a chair who is given a task": (
        TOP,
        [*BLOCK, "Председатель комитета доложит об исполнении до 1 мая."],
        SIGNED,
    ),
    "an election": (
        TOP,
        ["РЕШИЛИ избрать:", "Председатель — Иванов И.И.;", "Секретарь — Петров П.П."],
        ["Председатель\t\tД.А. Соколов"],
    ),
    "a table of fees": (
        TOP,
        [*BLOCK, (["Председатель совета", "500 000"], ["Член совета", "300 000"])],
        SIGNED,
    ),
    "a table of offices": (
        TOP,
        [*BLOCK, (["Должность", "Кандидат"], ["Председатель", "Иванов И.И."])],
        SIGNED,
    ),
    "words spaced out": (
        [*TOP, QUORUM],
        ["С Л У Ш А Л И: Ершова Г.Н.", "Р Е Ш И Л И:", "Продлить кредит."],
        ["В ы п и с к а  в е р н а"],
    ),
    "a preamble": ([*TOP, QUORUM], ["Рассмотрев заявку, комитет", "РЕШИЛ:", "Продлить."], SIGNED),
    "a question about the quorum": (
        [*TOP, QUORUM, "5. Изменения в положение"],
        ["Предложено снизить кворум до трёх человек.", *DECIDED],
        SIGNED,
    ),
    "attendees with their posts": (
        [*TOP, "Присутствовали:", "Левин М.Б. — начальник отдела правовой работы."],
        DECIDED,
        SIGNED,
    ),
    "a blank in the last sentence": (TOP, [*BLOCK, "Договор № ______ с И.И. Ивановым."], SIGNED),
    "who is responsible": (TOP, [*BLOCK, "Ответственный:\tЛевин М.Б."], SIGNED),
    "a head of department signs": (
        TOP,
        BLOCK,
        ["Начальник управления\t\tМ.Б. Левин", "«ВЫПИСКА ВЕРНА»"],
    ),
    "every member signs": (TOP, BLOCK, ["Члены комитета:", "______ Левин М.Б.", "______ Ким О.Ю."]),
    "a word in place of a signature": (TOP, BLOCK, ["Секретарь (подпись) Д.И. Зуева"]),
    "an electronic signature": (TOP, BLOCK, [(["ДОКУМЕНТ ПОДПИСАН ЭЛЕКТРОННОЙ ПОДПИСЬЮ"],)]),
    "the original was signed": (TOP, BLOCK, ["Подлинный протокол подписан председателем."]),
    "the rest left out": ([*TOP, "<…>"], BLOCK, ["<…>", "Заседание закрыто в 12:00.", *SIGNED]),
    "English, a witness clause": (
        ENGLISH_TOP,
        RESOLVED,
        ["IN WITNESS WHEREOF, I have set my hand.", "By: ________", "Title: Secretary"],
    ),
    "English, a director signs": (
        ENGLISH_TOP,
        RESOLVED,
        ["There being no further business, the meeting closed.", "________", "Ann Orr", "Director"],
    ),
    "English, signatures side by side": (
        ENGLISH_TOP,
        RESOLVED,
        ["Dated: 4 May 2026", (["______", "______"], ["Ann Orr, Chair", "Mary Shaw, Secretary"])],
    ),
    "English, a motion": (
        ENGLISH_TOP,
        ["Moved by Councillor Bell:", "THAT the loan be extended.", "CARRIED"],
        ["Certified a true copy", "City Clerk"],
    ),
    "English, numbered": (
        [*ENGLISH_TOP, "4. Extension of the Oka loan"],
        ["The risk director presented the paper.", *RESOLVED],
        ["Certified a true extract", "Secretary ____________"],
    ),
    "English, an item": (
        [*ENGLISH_TOP, "Item 4: Extension of the Oka loan"],
        ["Presented by Ian Bell.", *RESOLVED, "For: 3. Against: 0."],
        ["Chair\t\tAnn Orr"],
    ),
    "English, a list of directors": (
        ["EXTRACT OF MINUTES", "Directors present:", "1. Ann Orr", "2. Ian Bell"],
        RESOLVED,
        ["I hereby certify that this is a true extract.", "Mary Shaw, Secretary"],
    ),
    "English, a stacked signature": (
        ENGLISH_TOP,
        ["RESOLVED, that the loan be extended."],
        ["", "____________________", "Mary Shaw", "Company Secretary"],
    ),
    "English, recitals": (
        ["I certify that the following is a true copy of a resolution of the Board."],
        ["WHEREAS the borrower has asked for time;", "RESOLVED, that the loan be extended."],
        ["/s/ Mary Shaw", "Mary Shaw, Corporate Secretary"],
    ),
}
UNCLEAR = {
    "nothing shows where": [*TOP, "Кредит продлён на год.", *SIGNED],
    "no signature": [*TOP, *BLOCK],
    "second question": [*TOP, "1. О кредите", *BLOCK, "2. О залоге", *BLOCK, *SIGNED],
    "a second question, «По второму": [
        *TOP,
        *("По первому вопросу:", *DECIDED, "По второму вопросу:", *DECIDED),
        *SIGNED,
    ],
    "comes after the signature": [*TOP, *BLOCK, SIGNED[0], "3. Взыскать неустойку.", SIGNED[1]],
    "shares a paragraph": [*TOP, f"РЕШИЛИ: продлить кредит.\n{SIGNED[0]}", SIGNED[1]],
    "may or may not be a part": [*ENGLISH_TOP, "The loan was discussed.", *RESOLVED, "Signed:"],
    "года.» may or may not": [
        *TOP,
        QUORUM,
        "Заёмщик просит отсрочку до конца года.",
        *DECIDED,
        *SIGNED,
    ],
    "may be a signature or go on": [
        *TOP,
        *("РЕШИЛИ избрать:", "Председатель\tИванов И.И.", "Секретарь\tПетров П.П."),
        *SIGNED,
    ],
    "may be a heading or a part": [*TOP, QUORUM, *DECIDED[1:], *SIGNED],
    "nothing under its heading": [*TOP, "[[", "# 3. О кредите", "]]", *SIGNED],
}


def made_from(content, settings=""):
    prkk = {"number": "6", "title": "Our title", "kind": "prkk", "prkkExtractFileId": "in.docx"}
    return generate(meeting_of(prkk), {"in.docx": content}, templates_of(settings=settings))


def cut(content, settings=""):
    return made_from(content, settings).block("6. Our title", until="Председатель\t____")


def flat(blocks):
    cells = [[c for row in b for c in row] if isinstance(b, tuple) else [b] for b in blocks]
    return [text for texts in cells for text in texts]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_block_alone_goes_under_our_number_and_title(layout):
    above, block, below = LAYOUTS[layout]
    assert cut(word_file(*above, *block, *below)) == flat(block)


def test_an_extract_laid_out_as_one_table_is_cut_between_its_rows():
    table = (
        ["Присутствовали:", "Соколов Д.А., Левин М.Б."],
        ["Вопрос № 2", "О кредите"],
        ["Слушали:", "Ершова Г.Н."],
        ["Решили:", "Продлить кредит."],
        ["Председатель", "Д.А. Соколов"],
    )
    assert cut(word_file(*TOP, table)) == flat([table[2:4]])


@pytest.mark.parametrize("reason", UNCLEAR)
def test_unclear_boundaries_are_refused_with_a_way_to_mark_them(reason):
    with pytest.raises(Refusal, match=reason) as refused:
        cut(word_file(*UNCLEAR[reason]))
    assert (refused.value.code, refused.value.question) == (ErrorCode.SOURCE_UNREADABLE, "6")
    assert refused.value.message.startswith("Question 6, file in.docx: ")
    assert "bookmark named decision" in refused.value.message


def test_a_bookmark_wins_over_the_wording():
    content = word_file(*TOP, HEARD, "[[", "Кредит продлён.", "Секретарь", "]]", "Прочее")
    assert cut(content) == ["Кредит продлён.", "Секретарь"]


def test_the_types_patterns_replace_the_usual_wording():
    content = word_file(*TOP, HEARD, "Пункт повестки 4", "Кредит продлён.", "Отпечатано: 2 экз.")
    settings = "prkkStart: 'пункт повестки \\d+'\nprkkEnd: Отпечатано"
    assert cut(content, settings) == ["Кредит продлён."]


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("bookmarked", [True, False])
def test_our_own_extract_gives_back_its_block(language, bookmarked):
    asked = question(
        "ffar",
        speaker="Lapin",
        sourceFileId="d.docx",
        dissents=[{"member": "c", "text": "Too dear."}],
    )
    files = {"d.docx": word_file("* Lend.", "* Take a pledge.", (["Sum", "100"],))}
    first = generate(meeting_of(asked, language=language), files)
    extract = first.extracts["1"]
    if not bookmarked:
        extract = rewritten(extract, "word/document.xml", b'w:name="decision"', b'w:name="x"')
    assert cut(extract) == first.block("1. The plan", until=("Председатель\t", "Chair\t"))


def test_the_file_itself_is_the_extract():
    content = word_file(*TOP, *BLOCK, *SIGNED)
    assert made_from(content).extracts["6"] == content


def test_a_file_with_macros_becomes_a_docx_that_word_will_open():
    plain = word_file(*TOP, *BLOCK, *SIGNED)
    document = b"openxmlformats-officedocument.wordprocessingml.document.main"
    macros = rewritten(
        plain, "[Content_Types].xml", document, b"ms-word.document.macroEnabled.main"
    )
    link = b'<Relationship Id="m" Type="http://x/vbaProject" Target="vbaProject.bin"/>'
    end = b"</Relationships>"
    macros = rewritten(
        macros, "word/_rels/document.xml.rels", end, link + end, "word/vbaProject.bin"
    )

    extract = made_from(macros).extracts["6"]

    assert parts(extract) == parts(plain)
    assert lines(extract) == lines(plain)


def rewritten(content, name, old, new, *added):
    found = parts(content) | dict.fromkeys(added, b"added")
    assert old in found[name]
    found[name] = found[name].replace(old, new)
    return packed(found)


def test_a_letterhead_gets_no_warning():
    header = docx_writing.word_part("header", "hdr", docx_writing.p("АО «Банк»"))
    section = '<w:headerReference w:type="default" r:id="rHead"/>'
    texts = *TOP, *ROLL, QUORUM, "2. О кредите", *BLOCK, *SIGNED
    content = docx_writing.word_file(*texts, section=section, links={"rHead": header})
    assert [each.code for each in made_from(content).warnings] == ["PRKK_TRIMMED"]


def test_the_warning_lists_what_was_left_out_with_first_words_and_size():
    [warning] = made_from(word_file(*TOP, *ROLL, QUORUM, "2. О кредите", *BLOCK, *SIGNED)).warnings
    assert (warning.code, warning.question, warning.file) == ("PRKK_TRIMMED", "6", "in.docx")
    assert [(p.reason, p.first_words, p.lines, p.words) for p in warning.left_out] == [
        ("heading", "АО «Банк»", 4, 18),
        ("attendance", "Присутствовали:", 5, 12),
        ("heading", "2. О кредите", 1, 3),
        ("signature", "Председатель ______________ Д.А. Соколов", 1, 4),
        ("certification", "Выписка верна", 1, 2),
    ]
    assert "Left out as attendance: «Присутствовали:» (lines: 5, words: 12)." in warning.message


def test_an_annex_after_the_signatures_reaches_the_protocol():
    annex = ["Приложение № 1", (["Курс", "4 500"],)]
    assert cut(word_file(*TOP, *BLOCK, *SIGNED, *annex)) == flat([*BLOCK, *annex])


def test_the_types_patterns_drop_no_annex_and_no_failed_quorum():
    failed, annex = "Кворум отсутствует.", ["Приложение 1", "Ставка 5 %"]
    content = word_file(*TOP, failed, "Пункт 4", "Продлить.", "Отпечатано: 2 экз.", *annex)
    assert cut(content, "prkkStart: Пункт\nprkkEnd: Отпечатано") == [failed, "Продлить.", *annex]


def test_an_annex_outside_the_bookmark_is_named():
    made = made_from(word_file(*TOP, "[[", *BLOCK, "]]", *SIGNED, "Приложение 1", "Ставка 5 %"))
    trimmed, annex = made.warnings
    assert [part.reason for part in trimmed.left_out] == ["outside_bookmark"] * 2
    assert (annex.code, "«Приложение 1»" in annex.message) == ("ANNEX_LEFT_OUT", True)
