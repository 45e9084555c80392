from uuid import uuid4

import pytest

from tests.support.meetings import MeetingFolder
from tests.support.servers import fresh_database
from tests.support.systems import running_embedded, running_on_kafka
from tests.support.tricky_drafts import stand_in_office


def usual(folder):
    return {
        "MINUTARY_OFFICE_COMMAND": stand_in_office(folder),
        "MINUTARY_RETRY_SECONDS": 0.02,
        "MINUTARY_WINDOW": 4,
        "MINUTARY_WORKERS": 3,
    }


@pytest.fixture(scope="package")
def embedded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("embedded")
    with running_embedded(folder, **usual(folder)) as running:
        yield running


@pytest.fixture(scope="package")
def on_kafka(tmp_path_factory, kafka, postgres):
    folder = tmp_path_factory.mktemp("on-kafka")
    with (
        fresh_database(postgres.url) as url,
        running_on_kafka(folder, kafka, url, **usual(folder)) as running,
    ):
        yield running


@pytest.fixture(params=["embedded", "on_kafka"])
def system(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def cranes(tmp_path):
    """Each test has its own company, since a shared server warns of a number signed twice."""
    return MeetingFolder(tmp_path / "meeting", organization=f"Harbour Works {uuid4().hex} Ltd")
