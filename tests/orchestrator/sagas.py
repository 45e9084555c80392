"""Stand-in data for the pure saga, which never looks inside it."""

from datetime import UTC, datetime, timedelta

from minutary.errors import Problem
from minutary.record import Piece
from minutary.stored_file import StoredFile
from minutary_orchestrator.saga.plan import Plan, PlanSummary
from minutary_orchestrator.saga.policy import SagaRules

BEGINNING = datetime(2026, 4, 18, 10, tzinfo=UTC)
PIECE = Piece(extract_key="extract", block_key="block")
PROBLEM = Problem(code="SOME_CODE", message="Something is wrong.")


def seconds(count):
    return timedelta(seconds=count)


def rules(**changes):
    usual = {
        "window": 2,
        "retries": 2,
        "first_retry": seconds(2),
        "suspend": False,
        "question_time": seconds(60),
        "task_time": seconds(3600),
    }
    return SagaRules(**usual | changes)


def plan(missing, uncut=0):
    snapshot = StoredFile(key="snapshot", sha256="")
    summary = PlanSummary(
        snapshot=snapshot, sequence=1, fingerprint="", signed_id=None, missing=missing, uncut=uncut
    )
    return Plan(summary, ())
