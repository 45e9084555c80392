from contextlib import aclosing

import pytest

from minutary.agendas.factory import open_agenda_service
from minutary.limits import Limits
from tests.agendas.published import AGENDA_ID


@pytest.fixture
def read(stub, configure, tmp_path):
    """Reads the meeting from the stub, by a mapping file with this text if one is given."""

    async def read(mapping=None, admit=lambda _: None, **limits):
        configure({"MINUTARY_AGENDA_URL": stub.url})
        if mapping is not None:
            (tmp_path / "mapping.yaml").write_text(mapping)
            configure({"MINUTARY_AGENDA_MAPPING": tmp_path / "mapping.yaml"})
        async with aclosing(open_agenda_service(Limits(**limits))) as service:
            return await service.meeting(AGENDA_ID, admit)

    return read
