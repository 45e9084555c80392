"""A real Kubernetes API server on loopback. It has no nodes and no controllers."""

import secrets
import signal
import ssl
from contextlib import contextmanager

import httpx

from minutary_cli.local.child import Child, running_together
from minutary_cli.local.ports import HOST, free_port
from tests.support.programs import program
from tests.support.servers import loopback_tls


class _Server(Child):
    stop_signal = signal.SIGKILL

    def __init__(self, name, folder, options, client, ready_url):
        super().__init__(name, folder / f"{name}.log")
        self._folder, self._options, self._client, self._url = folder, options, client, ready_url

    def launch(self):
        flags = [f"--{name}={value}" for name, value in self._options.items()]
        self._spawn([program(self.name), *flags], cwd=self._folder, env={})

    def is_ready(self):
        try:
            return self._client.get(self._url).is_success
        except httpx.TransportError:
            return False


@contextmanager
def running_api_server(folder):
    """Yields an HTTP client that is signed in as the cluster's administrator."""
    store, peer = (f"http://{HOST}:{free_port()}" for _ in range(2))
    port, token, tls = free_port(), secrets.token_hex(), loopback_tls(folder / "authority.pem")
    (folder / "server.crt").write_bytes(tls.certificate)
    (folder / "server.key").write_bytes(tls.key)
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    etcd = {
        "listen-client-urls": store,
        "advertise-client-urls": store,
        "listen-peer-urls": peer,
        "initial-advertise-peer-urls": peer,
        "initial-cluster": f"default={peer}",
    }
    api = {
        "etcd-servers": store,
        "bind-address": HOST,
        "advertise-address": HOST,
        "endpoint-reconciler-type": "none",  # It would refuse a loopback address.
        "secure-port": port,
        "tls-cert-file": "server.crt",
        "tls-private-key-file": "server.key",
        "token-auth-file": "tokens.csv",
        "authorization-mode": "RBAC",
        "service-account-issuer": f"https://{HOST}:{port}",
        "service-account-key-file": "server.key",
        "service-account-signing-key-file": "server.key",
        "service-cluster-ip-range": "10.96.0.0/24",
    }
    with httpx.Client(
        base_url=f"https://{HOST}:{port}",
        headers={"Authorization": f"Bearer {token}"},
        verify=ssl.create_default_context(cafile=folder / "authority.pem"),
        timeout=60,
    ) as client:
        servers = [
            _Server("etcd", folder, etcd, client, f"{store}/health"),
            _Server("kube-apiserver", folder, api, client, "/readyz"),
        ]
        with running_together(servers):
            yield client


def create(client, namespace, manifest):
    """Strictly: an unknown field is an error."""
    version, kind = manifest["apiVersion"], manifest["kind"]
    group = f"/apis/{version}" if "/" in version else f"/api/{version}"
    resources = client.get(group).raise_for_status().json()["resources"]
    resource = next(each for each in resources if each["kind"] == kind and "/" not in each["name"])
    scope = f"/namespaces/{namespace}" if resource["namespaced"] else ""
    path = f"{group}{scope}/{resource['name']}"
    return client.post(path, json=manifest, params={"fieldValidation": "Strict"})
