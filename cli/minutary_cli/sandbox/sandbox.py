"""Runs both stand-ins, and gives the variables that connect Minutary to them."""

import secrets
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from minutary.limits import Limits
from minutary.locales.messages import message
from minutary_cli.local.errors import cannot_keep_data
from minutary_cli.local.ports import HOST
from minutary_cli.sandbox.agenda_service import FolderAgenda, agenda_service
from minutary_cli.sandbox.ecm import ecm
from minutary_cli.sandbox.stand_in import StandIn


class Sandbox:
    """Runs both stand-ins inside the `with` block. The ECM keeps its uploads in `data_dir`.

    with Sandbox(folder, data_dir) as sandbox:
        sandbox.ecm.set(delay=0.2, failure_rate=0.1)
    """

    def __init__(
        self,
        folder: Path,
        data_dir: Path,
        *,
        host: str = HOST,
        agenda_port: int | None = None,
        ecm_port: int | None = None,
        token: str | None = None,
        page_size: int = 100,
    ) -> None:
        self.folder, self.data_dir, limits = folder.absolute(), data_dir.absolute(), Limits()
        agenda = FolderAgenda(folder, limits)
        self.agenda_id = agenda.id
        self.token = token or secrets.token_hex(16)
        agendas, files = agenda_service(agenda, page_size), ecm(folder, self.data_dir, limits)
        name = message("sandbox.agenda_service", "agenda service")
        self.agenda_service = StandIn(agendas, name, agenda_port, host, self.token)
        self.ecm = StandIn(files, "ECM", ecm_port, host, self.token)

    @property
    def variables(self) -> dict[str, str]:
        templates = (self.folder if self.folder.is_dir() else self.folder.parent) / "templates"
        return {
            "MINUTARY_AGENDA_URL": self.agenda_service.url,
            "MINUTARY_AGENDA_TOKEN": self.token,
            "MINUTARY_FILE_STORE": "ecm",
            "MINUTARY_ECM_URL": self.ecm.url,
            "MINUTARY_ECM_TOKEN": self.token,
            "MINUTARY_ECM_DELETE_PATH": "/files/{key}",
        } | ({"MINUTARY_TEMPLATES_DIR": str(templates)} if templates.is_dir() else {})

    def __enter__(self) -> Self:
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_keep_data(self.data_dir, error) from None
        with ExitStack() as started:
            started.enter_context(self.agenda_service)
            started.enter_context(self.ecm)
            self._started = started.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._started.close()
