import datetime as dt

import pytest
from babel import Locale

from minutary.documents.short_names import short_forms
from minutary.documents.wording import turnout
from minutary.meeting.readers.language_catalogue import load_catalogue


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("ru", ["9 апреля 2026 г.", "09.04.2026", "00:05", "12:00", "14:30"]),
        ("en", ["9 April 2026", "09.04.2026", "00:05", "12:00", "14:30"]),
        ("en-US", ["April 9, 2026", "04/09/2026", "12:05 a.m.", "12:00 p.m.", "2:30 p.m."]),
    ],
)
def test_dates_and_times_are_written_as_the_language_writes_them(language, said):
    words, day = load_catalogue(language), dt.date(2026, 4, 9)
    times = map(words.time, (dt.time(0, 5), dt.time(12), dt.time(14, 30)))
    assert [words.date(day), words.date(day, "short date"), *times] == said


def test_plurals_agree_with_the_unicode_locale_data():
    for language, forms in (("ru", ("one", "few", "many")), ("en", ("one", "other"))):
        for count in range(1200):
            chosen = forms[load_catalogue(language).plural(count)]
            assert chosen == Locale(language).plural_form(count)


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
    assert turnout(load_catalogue("ru"), present, seats, without_recused=False) == said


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
