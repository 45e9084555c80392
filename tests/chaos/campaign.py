"""One run: submit a few tasks, strike while they are in flight, let it all come back, repeat."""

import random
import time
from contextlib import ExitStack, closing
from itertools import cycle, islice

from minutary_cli.local.stack import LocalStack
from tests.chaos import promises
from tests.chaos.breaker import Breaker
from tests.chaos.faults import SESSION_SECONDS, Faults
from tests.chaos.workload import Workload
from tests.support.seaweedfs import SeaweedFs
from tests.support.systems import System
from tests.support.waiting import wait_until

REPLICAS = {"protocol-orchestrator": 2, "extract-synthesizer": 2}
HURRIED = {
    "MINUTARY_KAFKA_PARTITIONS": "4",
    "MINUTARY_KAFKA_SESSION_SECONDS": str(SESSION_SECONDS),
    "MINUTARY_DATABASE_IDLE_SECONDS": str(SESSION_SECONDS),
    "MINUTARY_LEASE_SECONDS": str(SESSION_SECONDS),
    "MINUTARY_RETRY_SECONDS": "0.2",
    "MINUTARY_RETRIES": "20",
    "MINUTARY_WINDOW": "4",
    "MINUTARY_WORKERS": "1",
    "MINUTARY_MAX_UNFINISHED_TASKS": "1000",
}


def run_campaign(folder, tasks, faults, seed, report=print):
    chance = random.Random(seed)
    workload = Workload(folder, chance)
    (folder / "s3").mkdir()
    with ExitStack() as running:
        s3 = running.enter_context(SeaweedFs(folder / "s3"))
        breaker = running.enter_context(closing(Breaker(s3.url)))
        variables = HURRIED | s3.variables | {"MINUTARY_S3_ENDPOINT": breaker.url}
        stack = LocalStack(folder / "stack", replicas=REPLICAS, variables=variables)
        running.enter_context(stack)
        system = System(folder, stack.environment, stack.services)
        running.enter_context(system.client)

        kinds = list(Faults(stack, system, breaker, chance).by_name().items())
        chance.shuffle(kinds)
        submitted, in_flight = [], 0
        for number, (name, strike) in enumerate(islice(cycle(kinds), faults), 1):
            pairs = (tasks * number // faults - len(submitted) + 1) // 2
            for submit in [workload.prepare(system.client) for _ in range(pairs)]:
                submitted += submit()
            time.sleep(chance.uniform(0, 0.3))
            ((unfinished,),) = system.sql("SELECT count(*) FROM tasks WHERE completed_at IS NULL")
            report(f"{number:>3}. {name}; unfinished tasks: {unfinished}")
            in_flight += bool(unfinished)
            strike()
            children = stack.kafka, stack.postgres, *stack.services
            wait_until(lambda all_=children: all(each.answers() for each in all_), timeout=300)

        promises.each_task_ended_as_it_would_have_without_faults(system, submitted)
        promises.each_task_has_one_final_event(system)
        promises.each_question_has_the_one_active_extract_of_its_protocol(system)
        for synthesizer in stack.replicas_of("extract-synthesizer"):
            running.enter_context(stack.supervisor.leaving_alone(synthesizer))
        orphans = promises.the_janitor_leaves_the_records_and_no_orphan(system, s3.bucket())
    assert in_flight > faults / 2, "the faults struck an idle system"
    report(
        f"Every promise held: {len(submitted)} tasks, {faults} faults ({in_flight} with tasks in "
        f"flight), {orphans} orphaned files removed."
    )
