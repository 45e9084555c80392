"""Matches the words that people type, in English or Russian, to a fixed set of choices."""

import re
import unicodedata
from functools import cache, lru_cache

from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import quoted, suggestion

SYNONYMS = {
    "for": "за|да|yes|y|aye|yea|in favour|in favor|true|+|affirmative|ayes|yeas",
    "against": "против|нет|no|n|nay|false|negative|nays|noes",
    "abstain": "воздержался|воздержалась|воздержались|воздерживаюсь|воздерж|возд|abstained"
    "|воздерж-ся|воздержался(ась)|abstains|abstention|abstentions|abst",
    "recused": "самоотвод|отвод|конфликт интересов|recuse|recusal|conflict of interest",
    "absent": "отсутствовал|отсутствовала|отсутствовали|отсутствует|отсутств|отс|excused",
    "not_voting": "не голосовал|не голосовала|не голосовали|не голосует|не голосовал(а)"
    "|не участвовал в голосовании|не участвовала в голосовании|не участвовали в голосовании"
    "|notVoting|did not vote|not voted|present not voting|present but not voting",
    "invalid": "недействительно|недействительные|недействительных|недействителен|spoilt|spoiled",
    "true": "да|yes|y|on|1|истина",
    "false": "нет|no|n|off|0|ложь",
    "remote": "remotely|online|дистанционно|удалённо|онлайн|вкс",
    "ballot": "by ballot|бюллетень|опросный лист|заочно",
    "written_opinion": "письменное мнение|writtenOpinion",
    "adopted": "принято|принят|решение принято|утверждено|carried|passed|approved",
    "rejected": "отклонено|отклонён|не принято|решение не принято|defeated|failed",
    "deferred": "отложен|отложено|перенесён|перенесено|postponed",
    "withdrawn": "снят|снято|снят с повестки|снят с рассмотрения",
    "noted": "принято к сведению|к сведению",
    "in_person": "очная|очно|очное",
    "absentee": "заочная|заочно|заочное",
    "mixed": "очно-заочная|очно-заочное|смешанная|hybrid",
    "chair": "chairman|chairwoman|chairperson|председатель|председательствующий",
    "deputy_chair": "deputy|deputy chairman|vice chair|vice chairman|заместитель председателя"
    "|зам председателя|зампред",
    "member": "член|член комитета",
    "regular": "обычный",
    "prkk": "пркк",
    "resolution": "решение|пункт|проект решения|point",
    "amendment": "поправка|amend",
    "defer": "отложить|перенести|перенос|postpone|deferral",
    "procedural": "процедурный|процедурное|по порядку ведения",
    "plurality": "относительное большинство|рейтинговое",
    "cumulative": "кумулятивное|кумулятивный|кумулятивное голосование",
}
EVERYONE = ("all", "everyone", "others", "the rest", "все", "остальные")
ALL_FOR = ("all for", "unanimous", "unanimously", "все за", "единогласно", "за единогласно")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The text without its case, punctuation and accents. Й is a letter of its own and stays."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFC", text).casefold())
    plain = re.sub("[\u0300-\u036f\xad\u200b]", "", letters.replace("и\u0306", "й"))
    return " ".join(re.findall(r"[^\W_]+", plain)) or text.strip()


def spellings(choice: str) -> list[str]:
    return [choice, *filter(None, SYNONYMS.get(choice, "").split("|"))]


@cache
def vocabulary(choices: tuple[str, ...]) -> dict[str, str]:
    """Maps each folded spelling to its choice."""
    return {fold(word): choice for choice in choices for word in spellings(choice)}


def choose(typed: str, choices: tuple[str, ...]) -> str:
    """Returns the choice that `typed` stands for. Raises `ValueError` if there is none."""
    known = vocabulary(choices)
    # A number is taken only as it stands: folding would make 1 of -1.
    if (word := fold(typed)) in known and (word == typed.strip() or not word.isdigit()):
        return known[word]
    text = message(
        "value.not_a_choice",
        "{value} is not one of {choices}.",
        value=quoted(typed),
        choices=choices,
    )
    raise ValueError(followed_by(text, _advice(typed, choices)))


@lru_cache(maxsize=256)
def _advice(typed: str, choices: tuple[str, ...]) -> str:
    if "abstain" in choices and typed.strip().isdigit():
        return message(
            "votes.totals_go_in_counts",
            "Give each member's vote, not a count; a list such as for: [orlova, belov] will do. "
            'Totals without names go under "counts".',
        )
    return suggestion(typed, (word for choice in choices for word in spellings(choice)), 0.75)
