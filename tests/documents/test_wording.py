import datetime as dt

import pytest
from babel import Locale
from babel.dates import format_date

from minutary.documents.wording import english, russian
from minutary.documents.wording.names import short_forms


def test_dates_agree_with_the_unicode_locale_data():
    for day in (dt.date(2026, month, month * 2) for month in range(1, 13)):
        assert russian.date(day) == format_date(day, "d MMMM y 'г.'", "ru")
        assert english.date(day) == format_date(day, "d MMMM y", "en_GB")


def test_plurals_agree_with_the_unicode_locale_data():
    for count in range(1200):
        assert russian.plural(count, "one", "few", "many") == Locale("ru").plural_form(count)
        assert english.plural(count, "one", "other") == Locale("en").plural_form(count)


@pytest.mark.parametrize(
    ("present", "seats", "said"),
    [
        (1, 1, "участвует 1 из 1 члена"),
        (2, 3, "участвуют 2 из 3 членов"),
        (11, 21, "участвуют 11 из 21 члена"),
        (21, 111, "участвует 21 из 111 членов"),
    ],
)
def test_the_russian_turnout_agrees_in_number(present, seats, said):
    assert russian.turnout(present, seats, without_recused=False) == said


@pytest.mark.parametrize(
    ("name", "signature"),
    [
        ("Орлова Анна Сергеевна", "А.С. Орлова"),
        ("Анна Сергеевна Орлова", "А.С. Орлова"),
        ("Орлова А. С.", "А.С. Орлова"),
        ("А.С.Орлова", "А.С. Орлова"),
        ("Орлова Анна", "А. Орлова"),
        ("Шостакович Дмитрий Дмитриевич", "Д.Д. Шостакович"),
        ("Римская-Корсакова Анна-Мария Ильинична", "А.-М.И. Римская-Корсакова"),
        ("Алиев Ильхам Гейдар оглы", "И.Г. Алиев"),
        ("Ли Мин", "Ли Мин"),
        ("Carmen N. De La Rosa", "Carmen N. De La Rosa"),
    ],
)
def test_a_name_is_shortened_only_where_its_parts_are_certain(name, signature):
    assert short_forms(name)[0] == signature
