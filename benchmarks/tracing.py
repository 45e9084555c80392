"""What tracing every task adds to the 200-draft workload, over Kafka and in `minutary generate`.

Spans go over OTLP/HTTP to a collector in this process. The variants take turns, so that a busy
spell of the machine falls on them all.
"""

import os
import sys
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

import psutil

from benchmarks.end_to_end import submit
from benchmarks.figures import at_most, show
from benchmarks.job import Job, job_of, warm_up
from benchmarks.processes import cost_of
from benchmarks.servers import durable_servers
from minutary_cli.local.ports import free_port
from minutary_cli.local.service import MINUTARY
from tests.support.systems import System
from tests.telemetry.collectors import HttpCollector, Trace

TARGET = 1.10


def over_kafka(job: Job, collector: HttpCollector, runs: int) -> bool:
    dead = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    variants = {"untraced": {}, "traced": collector.variables, "dead collector": dead}
    seconds, cpu = defaultdict(list), defaultdict(list)
    with durable_servers() as servers, ExitStack() as running:
        systems = {
            name: running.enter_context(servers.minutary(**variables))
            for name, variables in variants.items()
        }
        for _ in range(1 + runs):
            for name, system in systems.items():
                before = _cpu_seconds(system)
                seconds[name].append(submit(system.client, job)[1])
                cpu[name].append(_cpu_seconds(system) - before)
                if name == "traced":
                    # Waiting for the last span keeps its export out of the next variant's time.
                    trace = collector.trace(next(system.client.tasks()).trace_id)
                    _require_whole(trace, collector, job)
    show("spans in a task's trace", [len(trace)], "")
    for name in variants:  # The first run of each warms it up.
        show(f"over Kafka, {name}", seconds[name][1:], "s")
        show("  the services' CPU time", cpu[name][1:], "s")
    met = [_compare("over Kafka", name, seconds, 1) for name in ("traced", "dead collector")]
    return all(met)


def embedded(job: Job, collector: HttpCollector, runs: int) -> bool:
    exporting = [f"{name}={value}" for name, value in collector.variables.items()]
    seconds, cpu = defaultdict(list), defaultdict(list)
    for run in range(runs):
        for name, variables in (("untraced", []), ("traced", exporting)):
            out = job.folder / f"{name}-{run}"
            os.sync()
            cost = cost_of("env", *variables, *MINUTARY, "generate", job.meeting, "--out", out)
            job.require_whole(out)
            seconds[name].append(cost.seconds)
            cpu[name].append(cost.cpu_seconds)
        _require_whole(collector.spans(), collector, job)
    for name in seconds:
        show(f"minutary generate, {name}", seconds[name], "s")
        show("  its CPU time", cpu[name], "s")
    return _compare("minutary generate", "traced", seconds, 0)


def _compare(mode: str, variant: str, seconds: dict[str, list[float]], skipped: int) -> bool:
    pairs = list(zip(seconds[variant], seconds["untraced"], strict=True))[skipped:]
    ratio = median(ours / untraced for ours, untraced in pairs)
    return at_most(TARGET, f"{mode}, {variant} / untraced", ratio)


def _require_whole(trace: Trace, collector: HttpCollector, job: Job) -> None:
    assert trace.one("task")
    assert len(trace.named("question")) == len(job.meeting.questions)
    collector.exports.clear()


def _cpu_seconds(system: System) -> float:
    services = [psutil.Process(service.pid) for service in system.services]
    workers = [worker for service in services for worker in service.children()]
    return sum(sum(process.cpu_times()[:2]) for process in (*services, *workers))


def main(questions: int = 200, runs: int = 15) -> bool:
    warm_up("Minutary")
    with job_of(questions) as job, HttpCollector() as collector:
        return all([over_kafka(job, collector, runs), embedded(job, collector, runs)])


if __name__ == "__main__":
    sys.exit(not main())
