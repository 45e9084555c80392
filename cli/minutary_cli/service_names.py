"""The four services, by the names that `minutary run` takes."""

from enum import StrEnum


class Service(StrEnum):
    GATEWAY = "api-gateway"
    ORCHESTRATOR = "protocol-orchestrator"
    SYNTHESIZER = "extract-synthesizer"
    JANITOR = "task-janitor"
