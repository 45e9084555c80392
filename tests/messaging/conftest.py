import pytest

from tests.messaging.topics import new_topics


@pytest.fixture
async def settings(kafka):
    return await new_topics(kafka.bootstrap_servers)
