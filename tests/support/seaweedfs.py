"""A real S3 server on loopback."""

import json
import os
import signal
from pathlib import Path

import httpx
from obstore.store import S3Store

from minutary_cli.local.child import Child
from minutary_cli.local.ports import HOST, free_port
from tests.support.programs import program

BUCKET = "minutes"
ACCESS_KEY, SECRET_KEY = "minutary", "not-a-real-secret"
_PARTS = ("master", "volume", "filer", "s3")


class SeaweedFs(Child):
    stop_signal = signal.SIGKILL  # Otherwise it lingers for its clients' sake.

    def __init__(self, folder):
        super().__init__("SeaweedFS", folder / "seaweedfs.log")
        self._folder = folder
        self._ports = {
            f"{part}.port{kind}": free_port() for part in _PARTS for kind in ("", ".grpc")
        }
        self.url = f"http://{HOST}:{self._ports['s3.port']}"
        self.filer_url = f"http://{HOST}:{self._ports['filer.port']}"

    @property
    def variables(self):
        """Always an endpoint and keys: without keys a client would ask the cloud for a role."""
        return {
            "MINUTARY_FILE_STORE": "s3",
            "MINUTARY_S3_ENDPOINT": self.url,
            "MINUTARY_S3_BUCKET": BUCKET,
            "MINUTARY_S3_ACCESS_KEY_ID": ACCESS_KEY,
            "MINUTARY_S3_SECRET_ACCESS_KEY": SECRET_KEY,
        }

    def bucket(self):
        """The bucket as the company's other programs reach it."""
        return S3Store(
            BUCKET,
            endpoint=self.url,
            access_key_id=ACCESS_KEY,
            secret_access_key=SECRET_KEY,
            client_options={"allow_http": True, "timeout": "20s"},
            retry_config={"max_retries": 0},
        )

    def launch(self):
        keys = [{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}]
        user = {"name": "minutary", "credentials": keys, "actions": ["Read", "Write", "List"]}
        (self._folder / "s3.json").write_text(json.dumps({"identities": [user]}))
        options = self._ports | {
            "dir": ".",
            "ip": HOST,
            "s3.config": "s3.json",
            "s3.port.iceberg": 0,
            "s3.localSocket": "s3.sock",
            "filer.localSocket": "filer.sock",
            "master.peers": "none",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 256,
            "volume.max": 32,
            "volume.minFreeSpace": "50MiB",
        }
        flags = [f"-{name}={value}" for name, value in options.items()]
        command = [program("seaweedfs"), "server", "-s3", *flags]
        self._spawn(command, cwd=self._folder, env={"PATH": os.defpath, "HOME": self._folder})

    def kill(self):
        super().kill()
        for part in _PARTS:  # No option moves these.
            port = self._ports[f"{part}.port.grpc"]
            Path(f"/tmp/seaweedfs-{part}-grpc-{port}.sock").unlink(missing_ok=True)

    def is_ready(self):
        """Ready once a file can be written. A bucket is a folder of the filer's."""
        try:
            httpx.get(self.url)
            httpx.post(f"{self.filer_url}/buckets/{BUCKET}/")
            httpx.put(f"{self.filer_url}/ready", content=b"ready" * 1000).raise_for_status()
            self.bucket().put("ready", b"ready" * 1000)
        except Exception:
            return False
        return True
