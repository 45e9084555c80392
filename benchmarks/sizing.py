"""What one task takes from each service and from storage, against the Helm chart's limits."""

import sys
from pathlib import Path

import psutil
import yaml

from benchmarks.figures import at_most, show
from benchmarks.servers import durable_servers
from benchmarks.workload import write_meeting
from tests.support.systems import System

VALUES = Path(__file__).parents[1] / "deploy/helm/minutary/values.yaml"
MB = 2**20
SAMPLE_SECONDS = 0.2


def measure(system: System, questions: int) -> bool:
    meeting = write_meeting(system.folder / "meeting", questions)
    processes = {each.service: _with_workers(each.pid) for each in system.services}
    before, stored = {name: _cpu(each) for name, each in processes.items()}, _database_mb(system)
    peaks = dict.fromkeys(processes, 0.0)
    task_id = system.client.submit(system.client.upload(meeting.path).agenda_id)
    while True:
        task = system.client.status(task_id, SAMPLE_SECONDS)
        peaks = {name: max(peaks[name], _resident_mb(each)) for name, each in processes.items()}
        if task.completed_at:
            break
    assert task.protocol_id, task

    print(f"\n{questions} questions")
    show("the drafts", [_folder_mb(meeting.path)], "MB")
    show("the file store", [_folder_mb(system.folder / "files")], "MB")
    show("the database's growth", [_database_mb(system) - stored], "MB")
    met = []
    for name, each in processes.items():
        show(f"{name}, CPU time", [_cpu(each) - before[name]], "s")
        met.append(at_most(_limit_mb(name), f"{name}, MB with its workers", peaks[name]))
    return all(met)


def _with_workers(pid: int) -> list[psutil.Process]:
    return [service := psutil.Process(pid), *service.children()]


def _cpu(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _resident_mb(processes: list[psutil.Process]) -> float:
    return sum(process.memory_info().rss for process in processes) / MB


def _folder_mb(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / MB


def _database_mb(system: System) -> float:
    return system.sql("SELECT pg_database_size(current_database())")[0][0] / MB


def _limit_mb(service: str) -> float:
    limit = yaml.safe_load(VALUES.read_text())["services"][service]["resources"]["limits"]["memory"]
    return int(limit[:-2]) * {"Mi": 1, "Gi": 1024}[limit[-2:]]


def main(sizes: tuple[int, ...] = (200, 2000)) -> bool:
    met = []
    with durable_servers() as servers:
        for questions in sizes:
            with servers.minutary(MINUTARY_WORKERS="2") as system:
                met.append(measure(system, questions))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
