"""A sentence that is not made by `message` is in no catalogue, and so has no Russian."""

import ast

import pytest

from minutary.locales import extraction

# What a user reads is given to one of these. Each has the position of its text.
TAKERS = {"Refusal": 1, "Rejection": 2, "LinkDown": 0, "MinutaryError": 1, "echo": 0}


def has_words(node):
    """Whether it is a literal, or is built of literals, with two words in a row."""
    match node:
        case ast.Constant(str(text)):
            return sum(word.strip(".,:;").isalpha() for word in text.split()) > 1
        case ast.JoinedStr(values):
            return any(map(has_words, values))
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return has_words(left) or has_words(right)
    return False


def texts_given_by(call):
    name = getattr(call.func, "id", getattr(call.func, "attr", None))
    if name in TAKERS:
        yield from call.args[TAKERS[name] : TAKERS[name] + 1]
    yield from (keyword.value for keyword in call.keywords if keyword.arg == "message")


@pytest.mark.parametrize("domain", extraction.DOMAINS)
def test_no_sentence_reaches_a_user_as_plain_text(domain):
    plain = [
        f"{file.name}:{text.lineno}"
        for file in extraction.source_files(domain)
        if file.suffix == ".py"
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Call)
        for text in texts_given_by(node)
        if has_words(text)
    ]
    assert plain == []
