"""A question that waits in Kafka is left to wait, and one that was lost is sent again."""

from datetime import UTC, datetime, timedelta

from aiokafka import AIOKafkaConsumer

from minutary.events import Topic
from tests.end_to_end.runs import Agenda
from tests.support.servers import apart
from tests.support.systems import running_on_kafka
from tests.support.waiting import wait_until

IMPATIENT = {"MINUTARY_QUESTION_SECONDS": 0.5, "MINUTARY_RETRY_SECONDS": 0.01}


async def skip_all_requests(environment):
    """As if Kafka had lost them: the synthesizers' group is moved to the end of the topic."""
    prefix = environment["MINUTARY_TOPIC_PREFIX"]
    async with AIOKafkaConsumer(
        f"{prefix}.extract.requests",
        bootstrap_servers=environment["MINUTARY_KAFKA_BOOTSTRAP_SERVERS"],
        group_id=f"{prefix}.extract-synthesizer.extract.requests",
        enable_auto_commit=False,
    ) as consumer:
        await consumer.commit(await consumer.end_offsets(consumer.assignment()))


def test_only_a_lost_question_is_sent_again(tmp_path, kafka, database_url, cranes):
    with running_on_kafka(tmp_path / "system", kafka, database_url, **IMPATIENT) as system:
        synthesizer = system.service("extract-synthesizer")
        synthesizer.ask_to_stop()
        synthesizer.wait_stopped()
        agenda = Agenda(system, cranes)
        task_id = agenda.submit()

        def attempts():
            return sorted(each.decode().attempt for each in system.messages(Topic.EXTRACT_REQUESTS))

        wait_until(attempts)
        many_deadlines = datetime.now(UTC) + timedelta(seconds=4)
        wait_until(lambda: system.client.status(task_id).updated_at > many_deadlines)
        assert attempts() == [1, 1, 1]

        apart(skip_all_requests(system.environment))
        wait_until(lambda: len(attempts()) == 6)
        synthesizer.start()
        assert agenda.wait(task_id).status == "COMPLETED"
        assert attempts() == [1, 1, 1, 2, 2, 2]
