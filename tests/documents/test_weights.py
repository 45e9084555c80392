"""Weights, totals and secret ballots as they are printed."""

from fractions import Fraction
from random import Random

import pytest

from minutary.documents.context.figures import rounded_share
from minutary.meeting import Majority
from tests.documents.builders import generate, lines, meeting_of, question, templates_of, word_file
from tests.documents.test_blocks import block

WEIGHTS = {"a": "1200.5", "b": "600", "c": "150", "d": "49.5"}


def weighted(weights=WEIGHTS, unit="m²", **rules):
    return {
        "members": {key: {"weight": weight} for key, weight in weights.items()},
        "committee": {"name": "Owners", "unit": unit, "rules": rules},
    }


def plain(printed):
    return [line.replace("\xa0", " ") for line in printed]


def test_weights_have_their_unit_and_their_share_of_a_base_that_is_named():
    keys = weighted(unit="м²", majority={"of": "cast"})
    assert plain(block(question("fa0f"), **keys)) == [
        "ГОЛОСОВАЛИ:",
        "«за» — 1 250 м², или 67,57 %;",
        "«против» — 600 м², или 32,43 % (Белов И.П.);",
        "«воздержались» — 150 м² (Ким О.Ю.).",
        "РЕШИЛИ:",
        "Approve the plan.",
        "Решение принято. Проценты указаны от числа голосов, поданных «за» и «против» (1 850 м²).",
    ]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({}, "the votes represented were 1,200.5 of 1,400 m² (85.75%), not counting those recused"),
        (
            {"recusal": "keeps_seats", "quorum": {"count": 1}},
            "1 member took part; the votes represented were 1,200.5 of 2,000 m² (60.03%)",
        ),
    ],
)
def test_a_quorum_is_stated_in_what_decided_it(rules, said):
    made = generate(meeting_of(question("fr--"), language="en", **weighted(**rules)))
    assert f"A quorum was present for this item: {said}." in lines(made.extracts["1"])


def test_a_narrow_majority_does_not_print_as_a_tie():
    keys = weighted({"a": "50000.5", "b": "49999.5"})
    assert block(question("fa--"), "en", **keys)[1:3] == [
        "For: 50,000.5 m², or 50.001%",
        "Against: 49,999.5 m², or 49.9995% (Ian Bell)",
    ]


@pytest.mark.parametrize("measure", ["atLeast", "moreThan"])
@pytest.mark.parametrize("bar", [Fraction(1, 3), Fraction(1, 2), Fraction(2, 3), Fraction(3, 4)])
def test_a_rounded_share_never_contradicts_the_outcome(measure, bar):
    rule, random = Majority.model_validate({measure: bar}), Random(14)
    offsets = [Fraction(random.randint(-9, 9), 10 ** random.randint(2, 20)) for _ in range(200)]
    for share in {abs(near + by) for near in (0, bar, 1) for by in (0, *offsets)}:
        printed = rounded_share(share, rule)
        assert rule.reached(printed, 1) == rule.reached(share, 1)
        assert (printed == 0, printed == 1) == (share == 0, share == 1)
        assert abs(printed - share) < Fraction(1, 10_000)


def test_a_secret_ballot_has_totals_and_no_names():
    asked = question("", secret=True, counts={"for": 2, "invalid": 1}, majority={"count": 2})
    assert block(asked, "en", "rollCall: true") == [
        "VOTES:",
        "For: 2",
        "Against: 0",
        "Abstained: 0",
        "Present, not voting: 1",
        "Invalid ballots: 1",
        "RESOLVED:",
        "Approve the plan.",
        "The resolution was adopted. The ballot was secret. Adoption required at least 2 votes in "
        "favour.",
    ]


def test_a_protocols_template_has_each_questions_counts():
    tallies = "{% for t in q.votes.tallies %}{{ t.number }} {{ t.share }};{% endfor %}"
    row = tallies + "{{ q.quorum.present }}"
    own = word_file("{%p for q in questions %}", row, "{{p q.block }}", "{%p endfor %}")
    meeting = meeting_of(question("fa0f"), language="en", **weighted())
    printed = lines(generate(meeting, templates=templates_of("en", protocol=own)).protocol)
    assert printed[0] == "1,250 62.5%;600 30%;150 7.5%;2,000 m²"


@pytest.mark.parametrize("unit", ["акций", "акция"])
def test_shares_agree_with_their_number(unit):
    keys = weighted({"a": "21", "b": "2", "c": "7.5", "d": "1.5"}, unit)
    printed = plain(lines(generate(meeting_of(question("fa0f"), **keys)).extracts["1"]))
    for words in ("— 21 акция", "— 2 акции", "7,5 акции", "32 из 32 акций", "(32 акции)"):
        assert any(words in line for line in printed), words
