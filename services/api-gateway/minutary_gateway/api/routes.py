"""The route table of /api."""

from minutary_gateway.api import agendas, protocols, register, tasks

# Tasks come before protocols, whose /protocol/{protocolId} would take /protocol/task.
API = (tasks.router, protocols.router, agendas.router, register.router)
