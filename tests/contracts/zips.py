"""Teaches Schemathesis to make uploads: meetings with odd values, damaged zips and signatures."""

import schemathesis
from hypothesis import strategies as st

from tests.support.gateway import meeting, zipped

_text = st.text(st.characters(), max_size=12)
_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_text, inner, max_size=3),
    max_leaves=4,
)
_OF_A_MEETING = [*meeting(), "time", "opening", "votesFile", "extra"]
_OF_A_QUESTION = ["number", "title", "sourceFileId", "votes", "discussion", "chair", "extra"]


def _changes(keys):
    return st.dictionaries(st.sampled_from(keys), _text | _values, max_size=2)


@st.composite
def _odd(draw):
    held = meeting()
    held["questions"][0] |= draw(_changes(_OF_A_QUESTION))
    return zipped(held | draw(_changes(_OF_A_MEETING)))


@st.composite
def _damaged(draw):
    content = bytearray(zipped())
    for place in draw(st.lists(st.integers(0, len(content) - 1), min_size=1, max_size=3)):
        content[place] = draw(st.integers(0, 255))
    return bytes(content)


schemathesis.openapi.media_type("application/zip", _odd() | _damaged())
schemathesis.openapi.media_type("application/pdf", st.binary().map(b"%PDF-1.7\n".__add__))
schemathesis.openapi.media_type("application/pkcs7-signature", st.binary(min_size=1))
