"""Russian. Names and titles stay in the nominative, since no program declines them all."""

import datetime as dt
from collections.abc import Mapping, Sequence

from minutary.meeting import Form, Majority, Outcome, Vote

MONTHS = (
    "января", "февраля", "марта", "апреля", "мая", "июня",
    "июля", "августа", "сентября", "октября", "ноября", "декабря",
)  # fmt: skip
PROTOCOL_TITLE = "Протокол № {}"
EXTRACT_TITLE = "Выписка из протокола № {}"
FORMS: Mapping[Form, str] = {
    Form.IN_PERSON: "очная (совместное присутствие)",
    Form.ABSENTEE: "заочное голосование",
    Form.MIXED: "очно-заочная",
}
VOTES: Mapping[Vote, str] = {
    Vote.FOR: "«за»",
    Vote.AGAINST: "«против»",
    Vote.ABSTAIN: "«воздержались»",
    Vote.ABSENT: "не участвовали в голосовании",
}
OUTCOMES: Mapping[Outcome, str] = {
    Outcome.ADOPTED: "Решение принято.",
    Outcome.REJECTED: "Решение не принято.",
    Outcome.NO_QUORUM: "Решение не принято: нет кворума.",
    Outcome.DEFERRED: "Рассмотрение вопроса отложено.",
    Outcome.WITHDRAWN: "Вопрос снят с рассмотрения.",
    Outcome.NOTED: "Информация принята к сведению.",
}
UNANIMOUS = "Решение принято единогласно."
REASON_WITHHELD = "указана в протоколе"
BASES = {
    "cast": "голосов, поданных «за» и «против»",
    "present": "голосов участвующих членов",
    "seats": "голосов от общего числа членов",
}


def date(day: dt.date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year} г."


def plural(count: int, *forms: str) -> str:
    """The forms are those after 1, 2 and 5: голос, голоса, голосов."""
    last = 0 if 11 <= abs(count) % 100 <= 14 else abs(count) % 10
    form = 0 if last == 1 else 1 if 2 <= last <= 4 else 2
    return forms[min(form, len(forms) - 1)]


def turnout(present: int, seats: int, without_recused: bool) -> str:
    verb = plural(present, "участвует", "участвуют")
    entitled = f", {plural(seats, 'имеющего', 'имеющих')} право голоса по этому вопросу"
    recused = entitled if without_recused else ""
    return f"{verb} {present} из {seats} {plural(seats, 'члена', 'членов')}{recused}"


def quorum(met: bool, turnout: str, of_question: bool) -> str:
    subject = "Кворум по вопросу" if of_question else "Кворум"
    return f"{subject} {'имеется' if met else 'отсутствует'}: {turnout}."


def casting_vote(chair: str, vote: Vote) -> str:
    who = f"председательствующего ({chair})" if chair else "председательствующего"
    return f"Голоса разделились поровну; решающий голос {who} подан {VOTES[vote]}."


def veto(members: str) -> str:
    return f"Решение не принято: наложено вето ({members})."


def majority(rule: Majority, recused: int, recused_in_base: bool) -> str:
    share = f"более {rule.more_than}" if rule.at_least is None else f"не менее {rule.at_least}"
    if rule.at_least == 1:
        share = "100 %"
    counting = "считая" if recused_in_base else "не считая"
    recusals = f", {counting} членов с отводом (их {recused})" if recused else ""
    return f"Для принятия требуется {share} {BASES[rule.of]}{recusals}."


def remote_form(in_room: bool, by_ballot: bool) -> str:
    if by_ballot:
        return "очно-заочная, с дистанционным участием"
    return "очная, с дистанционным участием" if in_room else "дистанционная"


def invited_for(numbers: Sequence[str]) -> str:
    return f"по {'вопросу' if len(numbers) == 1 else 'вопросам'} {', '.join(numbers)}"


def earlier_correction(date: str, reason: str) -> str:
    return f"Ранее внесено исправление от {date} Причина: {reason}"
