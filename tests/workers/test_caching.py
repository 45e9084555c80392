from minutary.runtime.caching import sized_cache


def made_for(texts, budget=100, entries=10):
    made = []

    @sized_cache(budget, entries, len)
    def upper(text):
        made.append(text)
        return text.upper()

    assert list(map(upper, texts)) == [text.upper() for text in texts]
    return made


def test_the_least_recently_used_value_goes_when_the_budget_is_spent():
    a, b, c = (letter * 40 for letter in "abc")
    assert made_for([a, b, a, c, a, b]) == [a, b, c, b]


def test_small_values_are_limited_by_their_number():
    assert made_for("abcab", entries=2) == list("abcab")
    assert made_for("abcab", entries=3) == list("abc")


def test_a_value_over_the_budget_is_kept_alone():
    huge = "x" * 1000
    assert made_for(["a", huge, huge, "a", huge]) == ["a", huge, "a", huge]
