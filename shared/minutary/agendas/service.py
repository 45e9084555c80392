"""Reads a meeting from an agenda service over HTTP: the agenda, its questions, their votes."""

from asyncio import to_thread
from collections.abc import Callable
from typing import Any
from uuid import UUID

import httpx

from minutary.agendas.mapper import Mapper
from minutary.agendas.mapping import AgendaMapping, VoteSource
from minutary.agendas.mapping_file import read_mapping
from minutary.agendas.paging import pages
from minutary.agendas.replies import ReplyDocument, ReplyReader, mismatch
from minutary.agendas.settings import AgendaSettings
from minutary.agendas.votes import VotesByQuestion, scalar_text
from minutary.errors import ErrorCode, Refusal
from minutary.limits import Limits
from minutary.locales.messages import message, plural
from minutary.meeting import Committee, Meeting, meeting_from_reply
from minutary.meeting.readers.values import clean_text, typed_text
from minutary.outbound.link import HttpLink
from minutary.outbound.paths import expand, placeholders
from minutary.runtime.concurrency import concurrently

_VOTE_LISTS_AT_ONCE = 8
_VoteLists = dict[int | None, list[Any]]
"""Votes under the index of their question, or under None where one list has them all."""


class HttpAgendaService:
    def __init__(self, settings: AgendaSettings, limits: Limits) -> None:
        self._mapping = read_mapping(settings.mapping) if settings.mapping else AgendaMapping()
        self._link = HttpLink(message("peer.agenda_service", "The agenda service"), settings)
        self._limits = limits

    async def meeting(self, agenda_id: UUID, admit: Callable[[str], None]) -> Meeting:
        return await _MeetingReader(self._link, self._mapping, self._limits, agenda_id).meeting(
            admit
        )

    async def aclose(self) -> None:
        await self._link.aclose()


class _MeetingReader:
    def __init__(
        self, link: HttpLink, mapping: AgendaMapping, limits: Limits, agenda_id: UUID
    ) -> None:
        self._replies = ReplyReader(link, limits)
        self._mapper = Mapper(mapping.time_zone)
        self._mapping = mapping
        self._limits = limits
        self._id = str(agenda_id)

    async def meeting(self, admit: Callable[[str], None]) -> Meeting:
        given_agenda = await self._agenda()
        agenda = self._mapper.entry(self._mapping.agenda.fields, given_agenda)
        admit(self._committee_type(agenda))
        self._require_same_id(agenda)

        given_questions = await self._questions(given_agenda)
        questions = await to_thread(self._mapped, given_questions)
        collector = VotesByQuestion(questions)
        self._mapper.raise_errors(collector.numbers)

        if source := self._mapping.votes:
            lists = await self._votes(source, given_questions, questions)
            await to_thread(self._collect_votes, source, lists, collector)
            self._mapper.raise_errors(collector.numbers)
        whole = agenda | {"id": self._id, "questions": questions}
        return await to_thread(meeting_from_reply, whole, self._limits)

    async def _agenda(self) -> dict[str, Any]:
        source = self._mapping.agenda
        reply = await self._replies.get("agenda", self._url(source.url))
        if reply is None or reply.no_content:
            text = message(
                "agenda_service.no_such_agenda",
                "The agenda service has no agenda {agenda}.",
                agenda=self._id,
            )
            raise Refusal(ErrorCode.AGENDA_NOT_FOUND, text)
        agenda = reply.at(source.root)
        if not isinstance(agenda, dict):
            text = message(
                "agenda_service.not_an_object", "`{path}` is not an object.", path=source.root
            )
            raise mismatch("agenda", text)
        return agenda

    def _committee_type(self, agenda: dict[str, Any]) -> str:
        """Access has not been checked yet, so an error here quotes nothing of the reply."""
        committee = agenda.get("committee")
        given = committee.get("type") if isinstance(committee, dict) else None
        if isinstance(committee, dict | str) and not isinstance(given, dict | list):
            if given is not None and (name := clean_text(typed_text(given))):
                return name
            # Where the mapping expects a type, the default would open the meeting to others.
            if not self._mapping.agenda.names_a_committee_type:
                return str(Committee.model_fields["type"].default)
        text = message(
            "agenda_service.no_committee_type",
            "committee.type can't be read from it. Check the mapping.",
        )
        raise mismatch("agenda", text)

    def _require_same_id(self, agenda: dict[str, Any]) -> None:
        if scalar_text(agenda.get("id")).lower().replace("-", "") not in ("", UUID(self._id).hex):
            text = message(
                "agenda_service.other_id",
                "its id is not {agenda}, which was asked for.",
                agenda=self._id,
            )
            raise mismatch("agenda", text)

    async def _questions(self, agenda: dict[str, Any]) -> list[Any]:
        source = self._mapping.questions
        if source.url is None:
            return ReplyDocument("questions", agenda).list_at(source.items)
        found: list[Any] = []
        async for page in pages(self._replies, "questions", source, self._url(source.url)):
            found += page
            if len(found) > self._limits.max_questions:
                text = plural(
                    "agenda_service.too_many_questions",
                    "The agenda service sent more than {count:,} question "
                    "(MINUTARY_MAX_QUESTIONS).",
                    "The agenda service sent more than {count:,} questions "
                    "(MINUTARY_MAX_QUESTIONS).",
                    self._limits.max_questions,
                )
                raise Refusal(ErrorCode.LIMIT_EXCEEDED, text)
        return found

    def _mapped(self, questions: list[Any]) -> list[dict[str, Any]]:
        entry, fields = self._mapper.entry, self._mapping.questions.fields
        return [entry(fields, given, ("questions", i)) for i, given in enumerate(questions)]

    async def _votes(
        self, source: VoteSource, given: list[Any], questions: list[dict[str, Any]]
    ) -> _VoteLists:
        async def read(url: httpx.URL) -> list[Any]:
            return [v async for page in pages(self._replies, "votes", source, url) for v in page]

        if source.url is None:
            inside = [ReplyDocument("votes", question) for question in given]
            lists = [[] if q.at(source.items) is None else q.list_at(source.items) for q in inside]
        elif "questionId" in placeholders(source.url):
            urls = [
                self._url(source.url, scalar_text(question.get("id"))) for question in questions
            ]
            lists = await concurrently(read, urls, _VOTE_LISTS_AT_ONCE)
        else:
            return {None: await read(self._url(source.url))}
        return dict(enumerate(lists))

    def _collect_votes(
        self, source: VoteSource, lists: _VoteLists, collector: VotesByQuestion
    ) -> None:
        errors = self._mapper.errors
        for index, votes in lists.items():
            within = () if index is None else ("questions", index)
            for position, given in enumerate(votes):
                place, known = (*within, "votes", position), len(errors)
                vote = self._mapper.entry(source.fields, given, place)
                if len(errors) == known:
                    errors += collector.add(vote, place, index)

    def _url(self, template: str, question_id: str = "") -> httpx.URL:
        try:
            return self._replies.link.url(
                expand(template, agendaId=self._id, questionId=question_id)
            )
        except (ValueError, httpx.InvalidURL):
            text = message(
                "agenda_service.unusable_question_id",
                "each needs an id that fits into {url}.",
                url=template,
            )
            raise mismatch("questions", text) from None
