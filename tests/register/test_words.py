import pytest

from minutary.register import entries
from minutary.register.passages import Passage
from minutary.register.words import EXCERPT_CHARACTERS, excerpt_of, terms_of


@pytest.mark.parametrize(
    "forms",
    [
        "Север «Северу» СЕВЕРОМ Се́вера Се\u00adвере",
        "кредит кредита кредитом кредиты кредитов",
        "Иванов Иванову Ивановым",
        "отчёт отчета отче\u0308том",
        "заём займа займов",
        "участок участка участком",
        "поставка поставок",
        "линия линии линией",
        "новый новыи\u0306 новая",
        "lease Leases leased leasing",
        "company companies company's company’s",
    ],
)
def test_the_forms_of_a_word_are_one_term(forms):
    assert len(terms_of(forms)) == 1


def test_different_words_and_numbers_stay_apart():
    words = "Север сервер северный залог налог crane crate 100 1000 7701234567 A1 A2"
    assert len(terms_of(words)) == len(words.split())


def test_an_excerpt_shows_whole_words_around_the_one_that_was_searched_for():
    text = "Earlier words. " * 50 + "Lend to Northwind.\n" + "Later words. " * 50
    excerpt = excerpt_of(text, terms_of("northwind"))
    assert "Lend to Northwind. Later" in excerpt
    assert (excerpt[:2], excerpt[-2:]) == ("… ", " …")
    assert set(excerpt.split()) <= {*text.split(), "…"}
    assert len(excerpt) <= EXCERPT_CHARACTERS + 4


def test_a_short_text_is_its_own_excerpt():
    assert excerpt_of("Lend to\nNorthwind.", terms_of("northwind")) == "Lend to Northwind."


def test_a_text_with_more_words_than_the_index_holds_is_known_to_be_cut(monkeypatch):
    monkeypatch.setattr(entries, "MAX_TERM_BYTES", 14)
    wording = entries.Wording.of("Loan", Passage("1001 1002 1003"))
    assert (wording.is_cut, wording.unpacked()[0]) == (True, "loan 1001")
