"""Builds the report of `minutary task` from the task's journal."""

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
from minutary_cli.inspecting.database import open_for_reading
from minutary_cli.inspecting.formatting import duration, table, timestamp
from minutary_gateway.console.settings import ConsoleSettings


async def read_timeline(task_id: UUID, data: Path | None, *, every_call: bool) -> str:
    async with open_for_reading(data) as tx:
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
    sections = [
        table(_summary_rows(task, questions)),
        table(_event_rows(task, entries, every_call)),
    ]
    if calls := list(_call_rows(entries)):
        sections.append(table([("OUTSIDE CALLS", "COUNT", "FAILED", "MEAN", "LONGEST"), *calls]))
    return "\n\n".join(sections)


def _summary_rows(
    task: Task, questions: Sequence[QuestionProgress]
) -> Iterator[tuple[str, object]]:
    took = duration(((task.completed_at or clock.now()) - task.created_at).total_seconds())
    ended = task.status.is_final
    yield "Task", task.id
    yield (
        "Status",
        f"{task.status} after {took}" if ended else f"{task.status} for {took}, {task.phase}",
    )
    if task.problem:
        yield "Error", problem_line(task.problem)
    yield "Submitted", f"{timestamp(task.created_at)} by {task.created_by}"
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


def _event_rows(
    task: Task, entries: Sequence[JournalEntry], every_call: bool
) -> Iterator[tuple[str, str, str]]:
    yield "AT", "TOOK", "WHAT"
    durations = _phase_durations(task, entries)
    for index, entry in enumerate(entries):
        if entry.system == "task" or entry.result != "ok" or every_call:
            seconds = (
                durations.get(index) if entry.duration_ms is None else entry.duration_ms / 1000
            )
            at = f"+{(entry.at - task.created_at).total_seconds():.3f} s"
            yield at, "" if seconds is None else duration(seconds), _describe(entry)


def _phase_durations(task: Task, entries: Sequence[JournalEntry]) -> dict[int, float]:
    """Returns each phase's seconds, by the index of its first entry. Entry 0 starts the queue."""
    starts = [index for index, entry in enumerate(entries) if not index or entry.action == "phase"]
    ends = [*(entries[index].at for index in starts[1:]), task.completed_at or clock.now()]
    return {
        index: (end - entries[index].at).total_seconds()
        for index, end in zip(starts, ends, strict=False)
    }


def _describe(entry: JournalEntry) -> str:
    if entry.system != "task":
        call = " ".join(filter(None, (entry.system, entry.action, entry.subject)))
        return f"  {call}: {entry.result}"
    if entry.action == "retry":
        return f"  will try {entry.subject} again, after {entry.result}"
    return entry.result


def _call_rows(entries: Sequence[JournalEntry]) -> Iterator[tuple[object, ...]]:
    kinds: defaultdict[str, list[JournalEntry]] = defaultdict(list)
    for entry in entries:
        if entry.system != "task":
            kinds[f"{entry.system} {entry.action}"].append(entry)
    for kind, calls in kinds.items():
        seconds = [(call.duration_ms or 0) / 1000 for call in calls]
        failed = sum(call.result != "ok" for call in calls)
        yield kind, len(calls), failed, duration(sum(seconds) / len(calls)), duration(max(seconds))
