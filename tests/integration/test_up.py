"""One run of `minutary up`, from its start to SIGTERM: starting it twice would double the wait."""

import psutil

from minutary.client import Client
from minutary_cli.local.child import Child
from minutary_cli.local.ports import HOST, free_port, is_free
from minutary_cli.local.service import MINUTARY, SERVICES
from tests.integration.company import EXAMPLES
from tests.support.systems import clean_environment, minutary
from tests.support.waiting import ended, wait_until


class Up(Child):
    stop_timeout = 120

    def __init__(self, folder):
        super().__init__("minutary up", folder / "up.log")
        self.data, self.port = folder / "мои данные", free_port()

    def launch(self):
        command = [*MINUTARY, "up", f"--port={self.port}", "--data", self.data]
        self._spawn(command, env=clean_environment(MINUTARY_KAFKA_PARTITIONS=2))

    def is_ready(self):
        return f"Minutary is ready at http://{HOST}:{self.port}" in self.output()

    def services(self):
        living = (child for child in psutil.Process(self.pid).children() if not ended(child))
        return {name: child for child in living for name in SERVICES if name in child.cmdline()}


def test_it_makes_protocols_restarts_a_killed_service_and_stops_on_sigterm(tmp_path):
    with Up(tmp_path) as up, Client(f"http://{HOST}:{up.port}") as client:
        assert set(up.services()) == set(SERVICES)
        assert "Another Minutary" in minutary("up", "--data", up.data, status=1).stderr

        agenda_id = client.upload(EXAMPLES / "credit-committee").agenda_id
        up.services()["api-gateway"].kill()
        wait_until(lambda: "api-gateway ended with status -9; starting it again" in up.output())
        wait_until(lambda: not is_free(up.port))
        assert len(client.generate(agenda_id, 120).questions) == 8

        everything = psutil.Process(up.pid).children(recursive=True)
        up.ask_to_stop()
        wait_until(lambda: not up.running)
        assert up.exit_status == 0
        wait_until(lambda: all(map(ended, everything)), timeout=10)
