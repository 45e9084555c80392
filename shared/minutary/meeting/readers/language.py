"""Translates the votes and months that are typed in a meeting's own language into English."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from minutary.errors import ErrorCode, Problems
from minutary.locales import BUILT_IN, CATALOGUE
from minutary.locales.messages import message
from minutary.meeting.field_errors import FieldError, problem_in
from minutary.meeting.language_codes import language_code
from minutary.meeting.readers.dates import is_meant_as_date
from minutary.meeting.readers.folders import Folder
from minutary.meeting.readers.vote_shorthand import VOTES, for_each_vote, with_votes_by_member
from minutary.meeting.synonyms import ALL_FOR, fold, vocabulary

if TYPE_CHECKING:
    from babel import Locale

UNANIMOUS = "unanimous"
_DATE_KEYS = ("date", "ballotDeadline", "due")
_HOLDERS_OF_DATES = ("correction", "questions", "actions")


def with_english_words(data: Any, folder: Folder) -> tuple[Any, dict[str, str]]:
    """Returns the data with its votes and months in English, and the catalogue's vote words.

    Raises a `Refusal` if the meeting's catalogue is faulty.
    """
    try:
        language = language_code(str(data["language"]))
    except (TypeError, LookupError, ValueError):
        return data, {}
    kind = data["committee"].get("type") if isinstance(data.get("committee"), dict) else None
    words = _vote_words(folder, str(kind or "default").strip(), language)
    if language not in BUILT_IN:
        from minutary.meeting.readers.language_catalogue import locale_of

        data = _with_english_months(data, _months(locale_of(language)))
    if words and (questions := data.get("questions")):
        listed = questions if isinstance(questions, list) else [questions]
        english = partial(_with_english_votes, words=words)
        data = data | {"questions": [for_each_vote(each, english) for each in listed]}
    return data, words


def unused_catalogues(data: Mapping[str, Any], folder: Folder) -> Iterator[FieldError]:
    """Warns if the folder has a catalogue and the meeting names no language."""
    names = () if data.get("language") else folder.names("templates")
    if file := next((name for name in names if name.lower().endswith(f"/{CATALOGUE}")), None):
        text = message(
            "language.not_given",
            "it is not given, so the documents are in Russian or English, although there "
            "is {file}. Give the meeting's language.",
            file=file,
        )
        yield FieldError(("language",), text, "LANGUAGE_NOT_GIVEN")


def _vote_words(folder: Folder, committee_type: str, language: str) -> dict[str, str]:
    """Each folded word with the vote that it stands for."""
    names = {name.lower(): name for name in folder.names("templates")}
    paths = (f"templates/{kind}/{language}/{CATALOGUE}" for kind in (committee_type, "default"))
    if not (file := next(filter(None, (names.get(path.lower()) for path in paths)), None)):
        return {}
    from minutary.meeting.readers.language_catalogue import MAX_BYTES, TYPED_VOTE, load_catalogue

    entries = load_catalogue(language, folder.read(file, MAX_BYTES), file).entries
    known, words = vocabulary(VOTES) | dict.fromkeys(ALL_FOR, UNANIMOUS), dict[str, str]()
    for vote in (*VOTES, UNANIMOUS):
        typed = entries.get(f"{TYPED_VOTE}|{vote}", ("",))[0]
        for word in filter(None, map(fold, typed.split(","))):
            if word.isdigit() or known.setdefault(word, vote) != vote:
                text = message(
                    "catalogue.vote_word_taken",
                    '"{word}" can\'t stand for "{vote}": it is a number, or another vote.',
                    word=word,
                    vote=vote,
                )
                raise Problems([problem_in(file, None, text, ErrorCode.TEMPLATE_ERROR)])
            if word not in vocabulary(VOTES):
                words[word] = vote
    return words


def _with_english_votes(question: Any, words: Mapping[str, str]) -> Any:
    def english(typed: Any) -> Any:
        if isinstance(typed, dict):
            return {voter: english(vote) for voter, vote in typed.items()}
        return words.get(fold(typed), typed) if isinstance(typed, str) else typed

    if not isinstance(question, dict):
        return question
    question = with_votes_by_member(question, [w for w in words if words[w] != UNANIMOUS])
    return question | {k: english(question[k]) for k in ("votes", "castingVote") if k in question}


def _months(locale: "Locale") -> dict[str, str]:
    """The English name of each month, by each of its folded names in the locale."""
    from babel.dates import get_month_names

    english = get_month_names(locale="en")
    return {
        fold(name): english[number]
        for context in ("format", "stand-alone")
        for width in ("abbreviated", "wide")
        for number, name in locale.months[context][width].items()
    }


def _with_english_months(typed: Any, months: Mapping[str, str]) -> Any:
    if isinstance(typed, list):
        return [_with_english_months(each, months) for each in typed]
    if not isinstance(typed, dict):
        return typed
    changed = {k: _with_english_months(typed[k], months) for k in _HOLDERS_OF_DATES if k in typed}
    for key in _DATE_KEYS:
        if isinstance(text := typed.get(key), str):
            english = re.sub(r"[^\W\d]{2,}", lambda w: months.get(fold(w[0]), w[0]), text)
            # A deadline in words is printed as it was typed.
            changed[key] = english if key != "due" or is_meant_as_date(english) else text
    return typed | changed
