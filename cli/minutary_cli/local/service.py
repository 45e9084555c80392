"""One of Minutary's services, as `minutary run SERVICE` in a process of its own."""

import sys
from collections.abc import Mapping
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from minutary_cli.local.child import Child
from minutary_cli.local.ports import HOST, free_port, require_free
from minutary_cli.service_names import Service

GATEWAY = Service.GATEWAY.value
SERVICES = tuple(service.value for service in Service)
MINUTARY: list[str | Path] = [sys.executable, "-m", "minutary_cli"]


class LocalService(Child):
    def __init__(
        self, service: str, environment: Mapping[str, str], log: Path, port: int | None = None
    ) -> None:
        super().__init__(log.stem, log)
        self.service = service
        self.port = port or free_port()
        host = environment.get("MINUTARY_HOST") or HOST
        self._host = HOST if host in ("0.0.0.0", "::") else host
        self.url = f"http://{self._host}:{self.port}"
        self.environment = {**environment, "MINUTARY_PORT": str(self.port)}

    def launch(self) -> None:
        require_free(self.port, self.name)
        self._spawn([*MINUTARY, "run", self.service], env=self.environment)

    def is_ready(self) -> bool:
        connection = HTTPConnection(self._host, self.port, timeout=5)
        try:
            connection.request("GET", "/readyz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()
