"""Each benchmark still runs, at a size too small to say anything about speed."""

from importlib import import_module
from importlib.util import find_spec

import pytest

from benchmarks.__main__ import BENCHMARKS
from benchmarks.figures import at_least, at_most
from benchmarks.orchestration import idle_minutary
from benchmarks.servers import durable_servers

SMALL = {
    "start_up": {"runs": 1},
    "document_work": {"questions": 2, "runs": 1},
    "regeneration": {"questions": 2, "runs": 1},
    "editing": {"questions": 3, "runs": 1},
    "pdf": {"questions": 2, "runs": 1},
    "end_to_end": {"questions": 2, "runs": 1},
    "fairness": {"large": 400},
    "holders": {"holders": 20, "questions": 2, "runs": 1},
    "memory": {"drafts": 2, "megabytes": 1, "members": 5, "questions": 3, "versions": 2},
    "history": {"stored": 100, "samples": 2},
    "register": {"few": 250, "many": 500, "samples": 2},
}


def test_every_listed_benchmark_exists():
    assert [name for name in BENCHMARKS if not find_spec(f"benchmarks.{name}")] == []


def test_a_missed_target_is_reported(capsys):
    assert [at_least(3, "speed", 2.9), at_most(3, "time", 3.1)] == [False, False]
    assert capsys.readouterr().out.count("MISSED") == 2
    assert [at_least(3, "speed", 3), at_most(3, "time", 3)] == [True, True]


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
def test_a_benchmark_reaches_a_verdict(name, capsys):
    met = import_module(f"benchmarks.{name}").main(**SMALL[name])
    assert (": at " in (printed := capsys.readouterr().out), "MISSED" in printed) == (True, not met)


@pytest.mark.slow
def test_tasks_complete_with_no_document_made():
    with durable_servers() as servers, idle_minutary(servers) as engine:
        assert engine(2, 3) > 0
        protocols = servers.folder.rglob("*protocol.docx")
        assert [file.stat().st_size for file in protocols] == [0, 0]
