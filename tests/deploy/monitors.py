"""Real Prometheus and Jaeger, on loopback."""

import json
import signal

import httpx

from minutary_cli.local.child import Child
from minutary_cli.local.ports import HOST, free_port
from tests.deploy.containers import ROOT
from tests.support.programs import program


class _Monitor(Child):
    stop_signal = signal.SIGKILL
    probe = "/"

    def __init__(self, folder):
        name = type(self).__name__
        super().__init__(name, folder / f"{name}.log")
        self.folder, self.address = folder, f"{HOST}:{free_port()}"
        self.url = f"http://{self.address}"

    def is_ready(self):
        try:
            return httpx.get(self.url + self.probe).is_success
        except httpx.TransportError:
            return False

    def ask(self, path, **parameters):
        return (
            httpx.get(self.url + path, params=parameters, timeout=30)
            .raise_for_status()
            .json()["data"]
        )


class Prometheus(_Monitor):
    probe = "/-/ready"

    def __init__(self, folder, services):
        super().__init__(folder)
        self._targets = [f"{HOST}:{service.port}" for service in services]

    def launch(self):
        configuration = {
            "global": {"scrape_interval": "2s", "evaluation_interval": "1s"},
            "rule_files": [str(ROOT / "deploy/prometheus/alerts.yml")],
            "scrape_configs": [{"job_name": "any", "static_configs": [{"targets": self._targets}]}],
        }
        (self.folder / "prometheus.yml").write_text(json.dumps(configuration))
        options = {
            "config.file": self.folder / "prometheus.yml",
            "storage.tsdb.path": self.folder / "series",
            "web.listen-address": self.address,
            "enable-feature": "exemplar-storage",
        }
        self._spawn([program("prometheus"), *(f"--{k}={v}" for k, v in options.items())])

    def query(self, expression):
        return self.ask("/api/v1/query", query=expression)["result"]


class Jaeger(_Monitor):
    """conda-forge's release takes Zipkin's format, and not yet OTLP."""

    probe = "/api/services"
    _UNUSED = (
        "admin.http.",
        "collector.grpc-server.",
        "collector.http-server.",
        "http-server.",
        "processor.jaeger-binary.server-",
        "processor.jaeger-compact.server-",
        "processor.zipkin-compact.server-",
        "query.grpc-server.",
    )

    def __init__(self, folder):
        super().__init__(folder)
        self._zipkin = f"{HOST}:{free_port()}"
        self.variables = {"OTEL_EXPORTER_ZIPKIN_ENDPOINT": f"http://{self._zipkin}/api/v2/spans"}

    def launch(self):
        places = {part: f"{HOST}:{free_port()}" for part in self._UNUSED}
        places |= {"query.http-server.": self.address, "collector.zipkin.": self._zipkin}
        options = (f"--{part}host-port={place}" for part, place in places.items())
        self._spawn([program("jaeger"), *options], env={"JAEGER_DISABLED": "true"})
