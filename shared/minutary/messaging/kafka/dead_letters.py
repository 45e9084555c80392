"""Reading the dead-letter topic from its beginning, and sending messages again."""

from collections.abc import Sequence
from contextlib import aclosing

from aiokafka import AIOKafkaConsumer

from minutary.errors import ErrorCode, Refusal
from minutary.events import Topic
from minutary.messaging.dead_letter import DeadLetter
from minutary.messaging.kafka.connection import answering, client_options, closing, envelope_of
from minutary.messaging.kafka.publisher import Publisher
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import require_topics

READ_SECONDS = 120


async def read_dead_letters(settings: KafkaSettings) -> list[DeadLetter]:
    topic = Topic.DEAD_LETTERS
    await require_topics(settings, [topic])
    options = client_options(settings)
    consumer = AIOKafkaConsumer(settings.name_of(topic), auto_offset_reset="earliest", **options)
    letters: list[DeadLetter] = []
    try:
        async with answering(READ_SECONDS):
            await consumer.start()
            for partition, end in (await consumer.end_offsets(consumer.assignment())).items():
                while await consumer.position(partition) < end:
                    record = await consumer.getone(partition)
                    place = f"{record.partition}:{record.offset}"
                    letters.append(DeadLetter.of(place, envelope_of(record, topic)))
    finally:
        await closing(consumer.stop())
    return letters


async def replay_dead_letters(settings: KafkaSettings, ids: Sequence[str]) -> None:
    """All of them or, if one can't be sent again, none."""
    letters = {letter.id: letter for letter in await read_dead_letters(settings)}
    originals = []
    for each in ids:
        if each not in letters:
            raise Refusal(ErrorCode.NOT_FOUND, f"There is no dead letter {each}.")
        if (original := letters[each].original) is None:
            raise Refusal(ErrorCode.CONFLICT, f"Dead letter {each} is not a whole message.")
        originals.append(original)
    async with aclosing(Publisher(settings)) as publisher:
        await publisher.publish(originals)
