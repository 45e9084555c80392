import pytest

from minutary.files.settings import FileStoreSettings, open_file_store


@pytest.fixture
async def open_store(configure):
    """Opens a store as the services do, from variables."""
    opened = []

    def open_with(variables):
        configure(variables)
        opened.append(open_file_store(FileStoreSettings()))
        return opened[-1]

    yield open_with
    for store in opened:
        await store.aclose()
