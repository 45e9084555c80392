import pytest
from starlette.responses import JSONResponse

from minutary.errors import LinkDown
from tests.agendas.published import QUESTIONS, service
from tests.support.refusals import refused


def paged(paging):
    return f"questions:\n  url: /agendas/{{agendaId}}/questions?all=1\n  items: items\n  {paging}"


def two_from(start, **more):
    """The service has a page size of its own, whatever it is asked for."""
    return {"items": QUESTIONS[start : start + 2], "count": 5, "hasMore": start < 3} | more


def asked(request, name):
    return int(request.query_params.get(name, 0))


def by_link(request):
    start = asked(request, "at")
    return two_from(start, after=f"?all=1&at={start + 2}" if start < 3 else None)


def by_link_header(request):
    page = by_link(request)
    links = {"Link": f'<?at=0>; rel="first", <{page["after"]}>; rel="next"'}
    return JSONResponse(page, headers=links if page["after"] else {})


def by_cursor(request):
    """An empty page may come before the end."""
    start, after = {None: (0, "a+/="), "a+/=": (9, "b"), "b": (2, 0), "0": (4, "")}[
        request.query_params.get("from")
    ]
    return two_from(start, after=after)


@pytest.mark.parametrize(
    ("paging", "answer", "calls"),
    [
        ("style: page", lambda r: two_from(2 * (asked(r, "page") - 1)), 4),
        ("style: page, first: 0, total: count", lambda r: two_from(2 * asked(r, "page")), 3),
        (
            "style: offset, parameter: $skip, more: hasMore",
            lambda r: two_from(asked(r, "$skip")),
            3,
        ),
        ("style: offset, sizeParameter: max", lambda r: two_from(asked(r, "offset")), 4),
        ("style: cursor, parameter: from, next: after", by_cursor, 4),
        ("style: link, next: after", by_link, 3),
        ("style: link", by_link_header, 3),
    ],
)
async def test_every_style_reads_the_whole_list_in_order(stub, read, paging, answer, calls):
    stub.answer = service(questions=answer)
    meeting = await read(paged(f"paging: {{{paging}}}"))
    assert [question.id for question in meeting.questions] == ["q1", "q2", "q3", "q4", "q5"]
    assert [request.query_params["all"] for request in stub.requests[1:-1]] == ["1"] * calls


@pytest.mark.parametrize(
    ("paging", "answer", "message"),
    [
        ("style: page", two_from(0), "the same page came twice"),
        ("style: page, total: count", lambda r: two_from(2 * asked(r, "page")), "is 5, .* hold 3"),
        ("style: page, total: hasMore", two_from(0), "`hasMore` is not a count"),
        ("style: page, more: misspelt", two_from(0), "neither true nor false"),
        ("style: cursor, next: after", two_from(9, after="x"), "never end"),
        ("style: cursor, next: after", two_from(0, after={}), "`after` is not a cursor"),
        ("style: cursor, next: after, more: hasMore", two_from(0), "promises a page"),
        ("style: cursor, next: misspelt, total: count", two_from(0), "is 5, .* hold 2"),
        (None, by_link_header, "the mapping has no paging"),
    ],
)
async def test_a_list_that_may_be_incomplete_is_refused(stub, read, paging, answer, message):
    stub.answer = service(questions=answer)
    with refused("CONTRACT_MISMATCH", message):
        await read(paged(f"paging: {{{paging}}}" if paging else ""))


async def test_a_list_that_is_edited_between_pages_is_worth_another_try(stub, read):
    stub.answer = service(
        questions=lambda r: two_from(asked(r, "offset"), count=len(stub.requests) + 3)
    )
    with pytest.raises(LinkDown, match="changed"):
        await read(paged("paging: {style: offset, total: count}"))


async def test_a_next_page_on_another_host_is_not_asked_for(stub, other_stub, read):
    stub.answer = service(questions=two_from(0, after=other_stub.url))
    with refused("CONTRACT_MISMATCH", "host"):
        await read(paged("paging: {style: link, next: after}"))
    assert not other_stub.requests


@pytest.mark.parametrize("empty", [204, {"items": [], "total": 0}])
async def test_a_meeting_may_have_no_votes(stub, read, empty):
    stub.answer = service(votes=empty)
    assert not any(question.votes for question in (await read()).questions)
