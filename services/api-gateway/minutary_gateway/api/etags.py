"""A revision's number as an `ETag`, and the `If-Match` that makes a request depend on it."""

import re
from typing import Annotated

from fastapi import Depends, Header, Response

from minutary.replies import Uploaded
from minutary_gateway.operations.revisions import Saved, Terms

_IfMatch = Annotated[
    str | None,
    Header(
        alias="If-Match",
        description="The `ETag` of the revision that you saw. If another is the latest by now, "
        "nothing is changed and the answer is 412.",
    ),
]


async def _terms(if_match: _IfMatch = None) -> Terms:
    if if_match is None or if_match.strip() == "*":
        return Terms(careful=False)
    # A proxy that compresses an answer weakens its tag, or adds a suffix to it.
    numbers = re.findall(r'(?:^|,)\s*(?:W/)?"?([0-9]{1,9})\b', if_match)
    return Terms(max(map(int, numbers), default=0), exact=True, careful=False)


RequestTerms = Annotated[Terms, Depends(_terms)]


def tag(response: Response, revision: int) -> None:
    response.headers["ETag"] = f'"{revision}"'


def tagged(response: Response, saved: Saved) -> Uploaded:
    tag(response, saved.revision)
    return saved.reply
