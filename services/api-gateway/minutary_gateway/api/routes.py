"""The route table of /api."""

from minutary_gateway.api import agendas, links, protocols, register, revisions, signatures, tasks

# Tasks come before protocols, whose /protocol/{protocolId} would take /protocol/task.
API = (
    tasks.router,
    protocols.router,
    signatures.router,
    agendas.router,
    revisions.router,
    register.router,
    links.router,
)
