import json

from minutary.events import Topic
from minutary.store import outbox


def test_finalizing_queues_one_event_which_no_other_relay_takes(start, database):
    gateway = start(database_url=database)
    agenda_id = gateway.upload()
    superseded, protocol_id = (gateway.record_protocol(agenda_id) for _ in range(2))
    asked = (
        gateway.http.post(f"/api/v2/protocol/{each}/finalize")
        for each in (superseded, protocol_id, protocol_id)
    )
    assert [answer.status_code for answer in asked] == [409, 200, 200]

    async def claimed(topic):
        async with outbox.claim(gateway.backend.database, topic, 10) as envelopes:
            return [json.loads(each.body) for each in envelopes]

    # Release 1.0.0's relays claim by topic in just this way.
    assert not any(gateway.run(claimed(each)) for each in set(Topic) - {Topic.PROTOCOL_RECORDS})
    assert gateway.run(claimed(Topic.PROTOCOL_RECORDS)) == [
        {"protocolId": protocol_id, "agendaId": agenda_id, "version": 2}
    ]
