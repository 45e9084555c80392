"""What a question's block says, in each language and for each way a question can end."""

import pytest

from tests.documents.builders import generate, lines, meeting_of, question, templates_of, word_file

DRAFT = "Approve the plan."
PUT_RU, PUT_EN = "ПРЕДЛОЖЕНИЕ, ПОСТАВЛЕННОЕ НА ГОЛОСОВАНИЕ:", "PROPOSAL PUT TO THE VOTE:"


def block(asked, language="ru", settings="", files=None, **keys):
    meeting = meeting_of(asked, language=language, **keys)
    made = generate(meeting, files, templates_of(language, settings))
    return made.block("1. The plan", until=("Председатель\t", "Chair\t", "ACTION ITEMS"))


def test_a_russian_block_has_every_part_in_order():
    asked = question(
        "ffar",
        speaker="Лапин П.О.",
        discussion="Первый абзац.\n\nВторой абзац.",
        chair="b",
        dissents=[{"member": "c", "text": "Слишком дорого."}],
    )
    assert block(asked) == [
        "Председательствующий по вопросу — Белов И.П.",
        "СЛУШАЛИ: докладчик — Лапин П.О.",
        "ОБСУЖДЕНИЕ:",
        "Первый абзац.",
        "Второй абзац.",
        "Отвод (не голосовали): Пак И.О.",
        "ГОЛОСОВАЛИ:",
        "«за» — 2;",
        "«против» — 1 (Ким О.Ю.);",
        "«воздержались» — 0.",
        "РЕШИЛИ:",
        DRAFT,
        "Решение принято.",
        "ОСОБОЕ МНЕНИЕ (Ким О.Ю.):",
        "Слишком дорого.",
    ]


def test_an_english_block_has_every_part_in_order():
    action = {"text": "Sign it", "owner": "b", "due": "2026-05-01"}
    assert block(question("ff0r", speaker="Peter Lane", actions=[action]), "en") == [
        "PRESENTED BY: Peter Lane.",
        "Recused and did not vote: Iris Park.",
        "VOTES:",
        "For: 2",
        "Against: 0",
        "Abstained: 1 (Owen Kim)",
        "RESOLVED:",
        DRAFT,
        "The resolution was adopted.",
        "ACTIONS:",
        "Sign it.",
        "Owner: Ian Bell. Due: 1 May 2026.",
    ]


ENDINGS = {
    "unanimous": (
        question("ffff"),
        {},
        ("РЕШИЛИ:", "Решение принято единогласно."),
        ("RESOLVED:", "The resolution was adopted unanimously."),
    ),
    "unanimous without the recused": (
        question("fffr"),
        {},
        ("РЕШИЛИ:", "Решение принято единогласно."),
        ("RESOLVED:", "The resolution was adopted unanimously."),
    ),
    "an abstention is not unanimity": (
        question("fff0"),
        {},
        ("РЕШИЛИ:", "Решение принято."),
        ("RESOLVED:", "The resolution was adopted."),
    ),
    "adopted without a count": (
        question("", outcome="adopted"),
        {},
        ("РЕШИЛИ:", "Решение принято."),
        ("RESOLVED:", "The resolution was adopted."),
    ),
    "rejected": (
        question("faaa"),
        {},
        (PUT_RU, "Решение не принято."),
        (PUT_EN, "The proposal was rejected."),
    ),
    "short of its own majority": (
        question("fffa", majority={"atLeast": "4/5", "of": "seats"}),
        {},
        (
            PUT_RU,
            "Решение не принято. "
            "Для принятия требуется не менее 4/5 голосов от общего числа членов.",
        ),
        (
            PUT_EN,
            "The proposal was rejected. Adoption required at least 4/5 of the full membership.",
        ),
    ),
    "no quorum": (
        question("f---"),
        {},
        (PUT_RU, "Решение не принято: нет кворума. Участвует 1 из 4 членов."),
        (PUT_EN, "No decision was taken: there was no quorum. 1 of 4 members took part."),
    ),
    "a casting vote": (
        question("ffaa"),
        {"rules": {"castingVote": True}},
        (
            "РЕШИЛИ:",
            "Решение принято. Голоса разделились поровну; "
            "решающий голос председательствующего (Орлова А.С.) подан «за».",
        ),
        (
            "RESOLVED:",
            "The resolution was adopted. "
            "The votes were tied, and the chair, Ann Orr, gave a casting vote in favour.",
        ),
    ),
    "a veto": (
        question("fffa"),
        {"members": {"d": {"veto": True}}},
        (PUT_RU, "Решение не принято: наложено вето (Пак И.О.)."),
        (PUT_EN, "The proposal was vetoed by Iris Park."),
    ),
    "deferred": (
        question("", outcome="deferred"),
        {},
        ("ПРЕДЛОЖЕНИЕ (на голосование не ставилось):", "Рассмотрение вопроса отложено."),
        ("PROPOSAL (not put to the vote):", "The item was deferred."),
    ),
    "withdrawn": (
        question("", outcome="withdrawn"),
        {},
        ("ПРЕДЛОЖЕНИЕ (на голосование не ставилось):", "Вопрос снят с рассмотрения."),
        ("PROPOSAL (not put to the vote):", "The item was withdrawn."),
    ),
    "noted": (
        question("", outcome="noted"),
        {},
        ("ПРЕДСТАВЛЕННЫЙ МАТЕРИАЛ:", "Информация принята к сведению."),
        ("PAPER PRESENTED:", "The item was noted."),
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_draft_is_printed_as_resolved_only_if_it_was_adopted(ending):
    asked, keys, *expected = ENDINGS[ending]
    for language, (label, outcome) in zip(("ru", "en"), expected, strict=True):
        assert block(asked, language, **keys)[-3:] == [label, DRAFT, outcome]


def test_a_decision_without_a_count_prints_no_figures():
    assert block(question("", outcome="adopted")) == ["РЕШИЛИ:", DRAFT, "Решение принято."]


def test_a_roll_call_names_everyone():
    assert block(question("ffa-"), "en", "rollCall: true")[1:5] == [
        "For: 2 (Ann Orr, Ian Bell)",
        "Against: 1 (Owen Kim)",
        "Abstained: 0",
        "Did not vote: 1 (Iris Park)",
    ]


def test_members_whose_initials_agree_are_named_in_full():
    twin = {"d": {"name": "Ким Остап Юрьевич"}}
    assert "«против» — 1 (Ким Олег Юрьевич);" in block(question("ffaf"), members=twin)


@pytest.mark.parametrize("discussion", ["In confidence.", {"fileId": "said.docx"}])
def test_the_discussion_is_in_an_extract_only_if_the_type_asks(discussion):
    meeting = meeting_of(question(discussion=discussion))
    files = {"said.docx": word_file("In confidence.")}

    plain = generate(meeting, files)
    asked = generate(meeting, files, templates_of(settings="discussionInExtract: true"))

    assert "In confidence." in lines(plain.protocol)
    assert not {"In confidence.", "ОБСУЖДЕНИЕ:"} & set(lines(plain.extracts["1"]))
    assert "In confidence." in lines(asked.extracts["1"])
