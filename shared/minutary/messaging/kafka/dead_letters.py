"""Lists the dead letters, and sends chosen ones again."""

from collections.abc import Sequence
from contextlib import aclosing

from aiokafka import AIOKafkaConsumer

from minutary.errors import ErrorCode, Refusal
from minutary.events import Topic
from minutary.locales.messages import message
from minutary.messaging.dead_letter import DeadLetter
from minutary.messaging.kafka.batches import tolerate_damage
from minutary.messaging.kafka.connection import answering, client_options, closing, envelope_of
from minutary.messaging.kafka.publisher import Publisher
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import require_topics
from minutary.messaging.port import Oversize

READ_SECONDS = 120
POLL_MS = 200


async def read_dead_letters(settings: KafkaSettings) -> list[DeadLetter]:
    topic = Topic.DEAD_LETTERS
    await require_topics(settings, [topic])
    tolerate_damage()
    options = client_options(settings)
    consumer = AIOKafkaConsumer(settings.name_of(topic), auto_offset_reset="earliest", **options)
    letters: list[DeadLetter] = []
    try:
        async with answering(READ_SECONDS):
            await consumer.start()
            for partition, end in (await consumer.end_offsets(consumer.assignment())).items():
                while await consumer.position(partition) < end:
                    fetched = await consumer.getmany(partition, timeout_ms=POLL_MS)
                    for record in fetched.get(partition, ()):
                        place = f"{record.partition}:{record.offset}"
                        letters.append(DeadLetter.of(place, envelope_of(record, topic)))
    finally:
        await closing(consumer.stop())
    return letters


async def replay_dead_letters(settings: KafkaSettings, ids: Sequence[str]) -> None:
    """None is sent unless all are there, and whole."""
    letters = {letter.id: letter for letter in await read_dead_letters(settings)}
    originals = []
    for each in ids:
        if each not in letters:
            text = message("dead_letter.not_found", "There is no dead letter {id}.", id=each)
            raise Refusal(ErrorCode.NOT_FOUND, text)
        if (original := letters[each].original) is None:
            text = message(
                "dead_letter.not_whole", "Dead letter {id} is not a whole message.", id=each
            )
            raise Refusal(ErrorCode.CONFLICT, text)
        originals.append(original)
    async with aclosing(Publisher(settings)) as publisher:
        try:
            await publisher.publish(originals)
        except Oversize as oversize:
            unsent = [ids[place] for place in oversize.places]
            text = message(
                "dead_letter.too_large",
                "These are too large for their topics: {ids}. Any others were sent.",
                ids=unsent,
            )
            raise Refusal(ErrorCode.LIMIT_EXCEEDED, text) from None
