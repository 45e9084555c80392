"""Sets up a process's logs, and the export of its spans if OTEL_* asks for that."""

import os

from minutary.telemetry.logs import configure_logs
from minutary.telemetry.settings import LogLevel

_IMPLIED_EXPORTERS = {
    "OTEL_EXPORTER_OTLP_ENDPOINT": "otlp",
    "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "otlp",
    "OTEL_EXPORTER_ZIPKIN_ENDPOINT": "zipkin",
}


def start_telemetry(service: str, usual_level: LogLevel = "info") -> None:
    configure_logs(service, usual_level)
    if exporters := _exporters():
        from minutary.telemetry.exporting import export_spans  # The SDK is slow to import.

        export_spans(service, exporters)


def _exporters() -> set[str]:
    """The exporters that OTEL_* names or implies. Unlike the standard, the default is none."""
    if os.environ.get("OTEL_SDK_DISABLED", "").strip().lower() == "true":
        return set()
    if named := os.environ.get("OTEL_TRACES_EXPORTER", "").strip():
        return {name.strip().lower() for name in named.split(",")} - {"none", ""}
    return {name for variable, name in _IMPLIED_EXPORTERS.items() if os.environ.get(variable)}
