import pytest

from tests.support import signing


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return signing.authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture(scope="session")
def ada(authority):
    return authority.issue("Ada Moss", key=signing.rsa_key())


@pytest.fixture(scope="session")
def boris(authority):
    return authority.issue("Борис Белов", "content_commitment")
