"""Minutary as a company runs it: on its Kafka, PostgreSQL, agenda service, ECM and sign-in.

Both servers demand TLS, each service has a Kafka user with the manual's ACLs, and every secret
comes from a file. The servers are always local processes: a container's can't be configured so.
"""

import json
import secrets
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from minutary.client import Client
from minutary_cli.local.child import running_together
from minutary_cli.local.kafka import LocalKafka
from minutary_cli.local.postgres import LocalPostgres
from minutary_cli.local.service import GATEWAY, MINUTARY, SERVICES, LocalService
from minutary_cli.sandbox import Sandbox
from minutary_gateway.access.api_keys import new_key
from tests.integration import acls
from tests.support.manual import DOCS
from tests.support.oidc import AUDIENCE, running_provider
from tests.support.servers import QUICK_POSTGRES, loopback_tls
from tests.support.systems import clean_environment

EXAMPLES = DOCS.parent / "examples"


class Company:
    def __init__(self, folder, provider):
        self.folder, self.provider, self.authority = folder, provider, folder / "ca.pem"
        tls = loopback_tls(self.authority)
        self.passwords = {acl.user: secrets.token_hex(12) for acl in acls.documented()}
        self.kafka = LocalKafka(
            folder / "kafka", tls=tls, users=self.passwords, properties=acls.AUTHORIZING
        )
        self.postgres = LocalPostgres(folder / "postgres", tls=tls, settings=QUICK_POSTGRES)
        meeting = shutil.copytree(EXAMPLES / "credit-committee", folder / "meeting")
        self.sandbox = Sandbox(meeting, folder / "ecm", page_size=5)
        self.api_key, self._api_key_entry = new_key("loan-office", ["*"])
        self.tokens, self.services = [], {}

    @property
    def url(self):
        return self.services[GATEWAY].url

    @property
    def database_url(self):
        return f"{self.postgres.url}?sslmode=verify-full&sslrootcert={self.authority}"

    @property
    def secrets(self):
        database = urlsplit(self.postgres.url).password
        return [*self.passwords.values(), database, self.sandbox.token, self.api_key, *self.tokens]

    def environment(self, kafka_user, **changes):
        open_to_all = self.sandbox.variables | {
            "MINUTARY_KAFKA_BOOTSTRAP_SERVERS": self.kafka.secure_servers,
            "MINUTARY_KAFKA_CA_FILE": str(self.authority),
            "MINUTARY_KAFKA_PARTITIONS": "2",
            "MINUTARY_OIDC_ISSUER": self.provider.issuer,
            "MINUTARY_OIDC_AUDIENCE": AUDIENCE,
            "MINUTARY_RETRY_SECONDS": "0.05",
        }
        secret = {
            "MINUTARY_DATABASE_URL": self.database_url,
            "MINUTARY_API_KEYS": self._api_key_entry,
            "MINUTARY_AGENDA_TOKEN": open_to_all.pop("MINUTARY_AGENDA_TOKEN"),
            "MINUTARY_ECM_TOKEN": open_to_all.pop("MINUTARY_ECM_TOKEN"),
        }
        if kafka_user in self.passwords:
            open_to_all["MINUTARY_KAFKA_USER"] = kafka_user
            secret["MINUTARY_KAFKA_PASSWORD"] = self.passwords[kafka_user]
        in_files = {f"{name}_FILE": self._secret_file(value) for name, value in secret.items()}
        changed = {f"MINUTARY_{name.upper()}": str(value) for name, value in changes.items()}
        return clean_environment() | open_to_all | in_files | changed

    def command(self, *arguments, **changes):
        command, environment = [*MINUTARY, *arguments], self.environment(arguments[0], **changes)
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    def client(self, user, *committees):
        self.tokens.append(self.provider.token(user, committees=committees))
        return Client(self.url, self.tokens[-1])

    def log(self, service):
        return [json.loads(line) for line in self.services[service].output().splitlines()]

    def _secret_file(self, value):
        file = self.folder / f"secret-{secrets.token_hex(4)}"
        file.write_text(f"{value}\n")
        return str(file)


@contextmanager
def running_company(folder):
    with ExitStack() as running:
        company = Company(folder, running.enter_context(running_provider()))
        running.enter_context(company.sandbox)
        running.enter_context(running_together([company.kafka, company.postgres]))
        acls.grant(company.kafka.bootstrap_servers, acls.documented())
        migrated = company.command("migrate", "--wait=30")
        assert migrated.returncode == 0, migrated.stderr
        for name in SERVICES:
            log = folder / f"{name}.log"
            company.services[name] = LocalService(name, company.environment(name), log)
        running.enter_context(running_together(list(company.services.values())))
        yield company
