"""A real Keycloak on loopback, with one realm."""

import json
import os
import shutil
import signal

import httpx

from minutary_cli.local.cache import cache_dir, install_once
from minutary_cli.local.child import Child
from minutary_cli.local.java import java_home, run_maven
from minutary_cli.local.ports import HOST, free_port

VERSION = "26.7.3"
_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"


def _install(folder):
    artifact = f"-Dartifact=org.keycloak:keycloak-quarkus-dist:{VERSION}:tar.gz"
    run_maven("Keycloak", folder, artifact, "-DoutputDirectory=.", _COPY)


class Keycloak(Child):
    stop_signal = signal.SIGKILL
    start_timeout = 600

    def __init__(self, folder, realm):
        super().__init__("Keycloak", folder / "keycloak.log")
        self._folder, self._realm, self._port = folder, realm, free_port()
        self.issuer = f"http://{HOST}:{self._port}/realms/{realm['realm']}"

    def launch(self):
        kept = install_once(cache_dir() / f"keycloak-{VERSION}", f"Keycloak {VERSION}", _install)
        shutil.unpack_archive(next(kept.glob("*.tar.gz")), self._folder, filter="tar")
        home = self._folder / f"keycloak-{VERSION}"
        (home / "data/import").mkdir(parents=True)
        (home / "data/import/realm.json").write_text(json.dumps(self._realm))
        options = [f"--http-host={HOST}", f"--http-port={self._port}", "--import-realm"]
        java = {"JAVA_HOME": str(java_home()), "JAVA_OPTS_APPEND": "-XX:TieredStopAtLevel=1"}
        self._spawn([home / "bin/kc.sh", "start-dev", *options], env=os.environ | java)

    def is_ready(self):
        try:
            return httpx.get(f"{self.issuer}/.well-known/openid-configuration").is_success
        except httpx.TransportError:
            return False
