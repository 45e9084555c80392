"""One run: submit a few tasks, strike while they are in flight, and go on while it recovers."""

import logging
import random
import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

from tests.chaos import promises
from tests.chaos.faults import Faults
from tests.chaos.installation import running_installation
from tests.chaos.workload import Workload
from tests.support.waiting import wait_until

FAULTS_AT_ONCE = 3
BACKLOG = 150
"""The unfinished tasks at which the run waits for the system to catch up."""


def run_campaign(folder, tasks, faults, seed, report=print):
    """Every kind of fault strikes at least once, even if that makes more than `faults`."""
    began, chance = time.monotonic(), random.Random(seed)
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)

    def progress(text):
        report(f"{time.monotonic() - began:5.0f} s  {text}")

    progress("Starting three brokers, two PostgreSQL servers, S3 and the services")
    with running_installation(folder) as installation:
        workload = Workload(folder, installation.system.client, chance)
        arsenal = Faults(installation, workload, random.Random(seed))
        plan = _plan(arsenal.every_kind(), faults, chance)
        in_flight = _strike(plan, tasks, installation, workload, progress)

        progress("Checking each task's protocol")
        promises.each_task_ended_as_it_would_have_without_faults(installation, workload)
        outcomes = _outcomes(installation)
        progress("Checking the services, the dead letters, the events and the extracts")
        promises.each_service_is_alive_and_ready(installation)
        promises.the_dead_letters_are_the_foreign_messages(installation, arsenal.unreadable_keys)
        promises.each_task_has_one_final_event(installation)
        promises.each_question_has_the_one_active_extract_of_its_protocol(installation)
        progress("Checking the janitor and each archive")
        lost = arsenal.lost_files
        orphans = promises.the_janitor_leaves_the_records_and_no_orphan(installation, lost)
        promises.each_archive_is_whole(installation, workload)
        promises.each_log_line_is_json(installation)
    assert in_flight > len(plan) / 2, "the faults struck an idle system"

    progress(f"Every promise held, with seed {seed}.\n")
    for name, count in sorted(Counter(fault.name for fault in plan).items()):
        report(f"{count:>4}  {name}")
    figures = outcomes | {
        "Faults, and those that struck with tasks in flight": f"{len(plan)}, {in_flight}",
        "Foreign messages set aside": f"{len(arsenal.unreadable_keys):,}",
        "Stored files deleted or cut short": f"{len(lost):,}",
        "Orphaned files that the janitor removed": f"{orphans:,}",
        "The whole run": f"{(time.monotonic() - began) / 60:.0f} min",
    }
    report("\n| Figure | Value |\n|---|---|")
    for name, value in figures.items():
        report(f"| {name} | {value} |")


def _plan(kinds, count, chance):
    weights = [kind.weight for kind in kinds]
    plan = kinds + chance.choices(kinds, weights, k=max(0, count - len(kinds)))
    chance.shuffle(plan)
    return plan


def _strike(plan, tasks, installation, workload, progress):
    """Returns how many of the faults found a task in flight."""
    waiting, striking, in_flight = list(plan), {}, 0
    with ThreadPoolExecutor(FAULTS_AT_ONCE) as threads:
        for number in range(1, len(plan) + 1):
            fault = _next_fault(waiting, striking)
            wait_until(lambda: installation.unfinished() < BACKLOG, timeout=600, every=0.5)
            due = tasks * number // len(plan) - len(workload.task_ids)
            workload.submit_pairs(max(1, (due + 1) // 2))
            unfinished = installation.unfinished()
            in_flight += bool(unfinished)
            striking[threads.submit(fault.strike)] = fault
            progress(
                f"{number:>3}/{len(plan)}  {fault.name:<36}"
                f"tasks: {len(workload.task_ids):>4}, unfinished: {unfinished}"
            )
        for struck in striking:
            struck.result()
    return in_flight


def _next_fault(waiting, striking):
    """Take the first whose target has recovered, waiting until there is room for one."""
    while True:
        for struck in [each for each in striking if each.done()]:
            del striking[struck]
            struck.result()
        busy = {fault.target for fault in striking.values()}
        free = [fault for fault in waiting if fault.target not in busy]
        if free and len(striking) < FAULTS_AT_ONCE:
            waiting.remove(free[0])
            return free[0]
        wait(striking, return_when=FIRST_COMPLETED)


def _outcomes(installation):
    ((total, failed, median, longest),) = installation.sql(
        "SELECT count(*), count(*) FILTER (WHERE status = 'FAILED'),"
        " percentile_cont(0.5) WITHIN GROUP (ORDER BY completed_at - created_at),"
        " max(completed_at - created_at) FROM tasks"
    )
    seconds = f"{median.total_seconds():.0f} s, {longest.total_seconds():.0f} s"
    return {
        "Tasks, and those of them that were meant to fail": f"{total:,}, {failed:,}",
        "From acceptance to the end: median, longest": seconds,
    }
