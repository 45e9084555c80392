"""Other people's programs that tests run: from PATH, or else installed once from conda-forge."""

import shutil
from pathlib import Path

from minutary_cli.local.cache import from_conda_forge

# Name: (conda-forge package, its executable)
_PROVISIONED = {
    "docker-compose": ("docker-compose", "docker-compose"),
    "etcd": ("etcd", "etcd"),
    "helm": ("kubernetes-helm", "helm"),
    "jaeger": ("jaeger-all-in-one", "jaeger-all-in-one"),
    "kube-apiserver": ("kubernetes-server", "kube-apiserver"),
    "minio": ("minio-server", "minio"),
    "seaweedfs": ("seaweedfs", "weed"),
    "temporal": ("temporalio-cli", "temporal"),
}


def program(name: str) -> Path:
    package, executable = _PROVISIONED.get(name, (None, name))
    if found := shutil.which(executable):
        return Path(found)
    if package is None:
        raise FileNotFoundError(f"This test needs {name} on PATH; .ci/run shows how to install it.")
    return from_conda_forge(package) / executable
