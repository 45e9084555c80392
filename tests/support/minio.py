"""MinIO on loopback: an S3 server that enforces Amazon's access policies."""

import subprocess

import httpx

from minutary_cli.local.cache import from_conda_forge
from minutary_cli.local.child import Child
from minutary_cli.local.ports import HOST, free_port
from tests.support.programs import program

BUCKET = "minutes"
_ADMIN, _USER, _SECRET = "administrator", "minutary", "not-a-real-secret"


class Minio(Child):
    def __init__(self, folder):
        super().__init__("MinIO", folder / "minio.log")
        self._folder = folder
        self._address = f"{HOST}:{free_port()}"

    def launch(self):
        variables = {
            "HOME": self._folder,
            "MINIO_ROOT_USER": _ADMIN,
            "MINIO_ROOT_PASSWORD": _SECRET,
            "MINIO_BROWSER": "off",
            "MINIO_UPDATE": "off",
        }
        command = [program("minio"), "server", "--address", self._address, self._folder / "data"]
        self._spawn(command, env=variables)

    def is_ready(self):
        try:
            return httpx.get(f"http://{self._address}/minio/health/cluster").is_success
        except httpx.TransportError:
            return False

    def bucket_under(self, policy):
        """Make a bucket, and a user who has this policy alone. Returns Minutary's variables."""
        (self._folder / "policy.json").write_text(policy)
        self._administer("mb", f"local/{BUCKET}")
        self._administer("admin", "user", "add", "local", _USER, _SECRET)
        self._administer("admin", "policy", "create", "local", "only", "policy.json")
        self._administer("admin", "policy", "attach", "local", "only", "--user", _USER)
        return {
            "MINUTARY_FILE_STORE": "s3",
            "MINUTARY_S3_ENDPOINT": f"http://{self._address}",
            "MINUTARY_S3_BUCKET": BUCKET,
            "MINUTARY_S3_ACCESS_KEY_ID": _USER,
            "MINUTARY_S3_SECRET_ACCESS_KEY": _SECRET,
        }

    def put(self, key, content):
        self._administer("pipe", f"local/{BUCKET}/{key}", input=content)

    def _administer(self, *arguments, **options):
        client = from_conda_forge("minio-client") / "mc"  # The `mc` on PATH may be a file manager.
        variables = {
            "HOME": self._folder,
            "MC_HOST_local": f"http://{_ADMIN}:{_SECRET}@{self._address}",
            "MC_UPDATE": "off",
        }
        subprocess.run([client, *arguments], cwd=self._folder, env=variables, check=True, **options)
