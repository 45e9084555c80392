"""The ACLs that the security guide lists, granted on a real broker."""

import asyncio
import re
from typing import NamedTuple

from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.protocol.admin import CreateAclsRequest

from tests.support.manual import DOCS

# The broker's own plain listeners have no user name.
AUTHORIZING = {
    "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
    "super.users": "User:ANONYMOUS",
}
# Kafka's numbers for these.
TOPIC, GROUP = 2, 3
LITERAL, PREFIXED = 3, 4
READ, WRITE, CREATE, ALTER, DESCRIBE = 3, 4, 5, 7, 8
ALLOW = 3
COLUMNS = {
    "Write": [(TOPIC, WRITE)],
    "Read": [(TOPIC, READ)],
    "Read on groups": [(GROUP, READ)],
    "Describe on groups": [(GROUP, DESCRIBE)],
    "Create and Alter": [(TOPIC, CREATE), (TOPIC, ALTER)],
}


class Acl(NamedTuple):
    user: str
    kind: int
    name: str
    operation: int


def documented():
    """A row's user is the last word of its first cell."""
    table = re.search(r"(?m)^\| Principal .*(\n\|.*)+", (DOCS / "security.md").read_text())[0]
    (_, *heads), _, *rows = (re.split(r" *\| *", line)[1:-1] for line in table.splitlines())
    return [
        Acl(principal.strip("`").split()[-1], kind, name, operation)
        for principal, *cells in rows
        for head, cell in zip(heads, cells, strict=True)
        for name in re.findall("`(.+?)`", cell)
        for kind, operation in COLUMNS[head]
    ]


def grant(servers, acls):
    async def create():
        admin = AIOKafkaAdminClient(bootstrap_servers=servers)
        await admin.start()
        try:
            for acl in acls:
                reply = await admin._send_request(_request(acl))  # aiokafka has no method for it.
                assert [code for code, _ in reply.creation_responses] == [0], reply
        finally:
            await admin.close()

    asyncio.run(create())


def _request(acl):
    name, pattern = acl.name.removesuffix("*"), PREFIXED if acl.name.endswith("*") else LITERAL
    return CreateAclsRequest(acl.kind, name, pattern, f"User:{acl.user}", "*", acl.operation, ALLOW)
