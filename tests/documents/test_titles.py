import pytest

from minutary.documents.titles import suggested_title
from minutary.limits import Limits
from tests.support.docx_writing import p, r, word_file


def bold(text):
    return p(r(text, "<w:b/>"))


@pytest.mark.parametrize(
    ("blocks", "title"),
    [
        (
            [bold("АО «Банк»"), "ПРОЕКТ", "О выдаче кредита", "РЕШИЛИ:", "1. Выдать."],
            "О выдаче кредита",
        ),
        (["Решение комитета по вопросу «Об ООО «Луч»»", "Выдать."], "Об ООО «Луч»"),
        (["Вопрос № 3. Утверждение бюджета", "Утвердить."], "Утверждение бюджета"),
        (["Subject: 2027 budget", "Approve it."], "2027 budget"),
        ([bold("Acme Ltd"), bold("DRAFT"), bold("Lease of Unit 7"), "Take it."], "Lease of Unit 7"),
        (["That the Company take a lease.", bold("Schedule")], None),
        (["РЕШИЛИ:", "О результатах доложить совету."], None),
        ([bold("ВЫПИСКА ИЗ ПРОТОКОЛА № 9")], None),
    ],
)
def test_a_title_is_taken_only_from_above_the_decision(tmp_path, blocks, title):
    (draft := tmp_path / "draft").write_bytes(word_file(*blocks))
    assert suggested_title(draft, Limits()) == title


def test_a_file_that_cannot_be_read_suggests_nothing(tmp_path):
    (draft := tmp_path / "draft").write_bytes(b"%PDF-1.7")
    assert suggested_title(draft, Limits()) is None
