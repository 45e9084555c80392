"""One task's history, from its journal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from uuid import UUID

from minutary.errors import ErrorCode, Refusal
from minutary.journal import JournalEntry
from minutary.locales.messages import message
from minutary.runtime import clock
from minutary.store import journal, tasks
from minutary.task import QuestionProgress, Task
from minutary_cli.error_messages import problem_line
from minutary_cli.inspecting.layout import duration, moment, table
from minutary_cli.inspecting.opening import looking_in
from minutary_gateway.console.settings import ConsoleSettings


async def timeline_of(task_id: UUID, data: Path | None, *, every_call: bool) -> str:
    async with looking_in(data) as tx:
        task = await tasks.find(tx, task_id)
        if task is None:
            if await tasks.was_purged(tx, task_id):
                text = message(
                    "timeline.task_deleted", "The janitor has deleted task {task}.", task=task_id
                )
            else:
                text = message("timeline.no_task", "There is no task {task}.", task=task_id)
            raise Refusal(ErrorCode.NOT_FOUND, text)
        entries, questions = await journal.read(tx, task_id), await tasks.progress(tx, task_id)
    sections = [table(_facts(task, questions)), table(_events(task, entries, every_call))]
    if calls := list(_calls(entries)):
        sections.append(table([("OUTSIDE CALLS", "COUNT", "FAILED", "MEAN", "LONGEST"), *calls]))
    return "\n\n".join(sections)


def _facts(task: Task, questions: Sequence[QuestionProgress]) -> Iterator[tuple[str, object]]:
    took = duration(((task.completed_at or clock.now()) - task.created_at).total_seconds())
    ended = task.status.is_final
    yield "Task", task.id
    yield (
        "Status",
        f"{task.status} after {took}" if ended else f"{task.status} for {took}, {task.phase}",
    )
    if task.problem:
        yield "Error", problem_line(task.problem)
    yield "Submitted", f"{moment(task.created_at)} by {task.created_by}"
    yield "Agenda", task.agenda_id
    if questions:
        reused = sum(question.reused for question in questions)
        yield "Questions", f"{task.questions_done} of {len(questions)} done, {reused} reused"
    if not ended and (waiting := [question.number for question in questions if not question.done]):
        yield "Waiting for", ", ".join(waiting[:10]) + ", ..." * (len(waiting) > 10)
    if task.protocol_id:
        yield "Protocol", task.protocol_id
    if task.trace_id:
        yield (
            "Trace",
            (ConsoleSettings().trace_url or "{traceId}").replace("{traceId}", task.trace_id),
        )


def _events(
    task: Task, entries: Sequence[JournalEntry], every_call: bool
) -> Iterator[tuple[str, str, str]]:
    yield "AT", "TOOK", "WHAT"
    lengths = _phase_lengths(task, entries)
    for place, entry in enumerate(entries):
        if entry.system == "task" or entry.result != "ok" or every_call:
            seconds = lengths.get(place) if entry.duration_ms is None else entry.duration_ms / 1000
            at = f"+{(entry.at - task.created_at).total_seconds():.3f} s"
            yield at, "" if seconds is None else duration(seconds), _words(entry)


def _phase_lengths(task: Task, entries: Sequence[JournalEntry]) -> dict[int, float]:
    """By the place of the entry that began each. The first entry begins the wait in the queue."""
    places = [place for place, entry in enumerate(entries) if not place or entry.action == "phase"]
    ends = [*(entries[place].at for place in places[1:]), task.completed_at or clock.now()]
    return {
        place: (end - entries[place].at).total_seconds()
        for place, end in zip(places, ends, strict=False)
    }


def _words(entry: JournalEntry) -> str:
    if entry.system != "task":
        call = " ".join(filter(None, (entry.system, entry.action, entry.subject)))
        return f"  {call}: {entry.result}"
    if entry.action == "retry":
        return f"  will try {entry.subject} again, after {entry.result}"
    return entry.result


def _calls(entries: Sequence[JournalEntry]) -> Iterator[tuple[object, ...]]:
    kinds: defaultdict[str, list[JournalEntry]] = defaultdict(list)
    for entry in entries:
        if entry.system != "task":
            kinds[f"{entry.system} {entry.action}"].append(entry)
    for kind, calls in kinds.items():
        seconds = [(call.duration_ms or 0) / 1000 for call in calls]
        failed = sum(call.result != "ok" for call in calls)
        yield kind, len(calls), failed, duration(sum(seconds) / len(calls)), duration(max(seconds))
