"""Exports spans to a collector from a background thread, dropping those that it can't send."""

import atexit
import os
import sys
from collections.abc import Iterable
from importlib.metadata import version
from socket import gethostname
from threading import Event, Thread

from opentelemetry import trace
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, ConsoleSpanExporter, SpanExporter
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.telemetry.tracing import chosen_span_id

QUEUE = 16_384
"""Room for a task of 2,000 questions. The SDK's own 2,048 would drop spans of a busy minute."""
FLUSH_SECONDS = 2


def export_spans(service: str, exporters: Iterable[str]) -> None:
    resource = Resource.create(
        {
            "service.name": str(service),
            "service.version": version("minutary"),
            "service.instance.id": f"{gethostname()}:{os.getpid()}",
        }
    )
    queue = None if os.environ.get("OTEL_BSP_MAX_QUEUE_SIZE") else QUEUE
    try:
        provider = TracerProvider(
            resource=resource, id_generator=_IdGenerator(), shutdown_on_exit=False
        )
        for name in exporters:
            provider.add_span_processor(BatchSpanProcessor(_exporter(name), queue))
    except ValueError as error:
        text = message(
            "tracing.unusable_value",
            "An OTEL_* variable has a value that can't be used: {reason}",
            reason=error,
        )
        raise _wrong_settings(text) from None
    trace.set_tracer_provider(provider)
    _flush_at_exit(provider)


class _IdGenerator(RandomIdGenerator):
    def generate_span_id(self) -> int:
        return chosen_span_id.get() or super().generate_span_id()


def _exporter(name: str) -> SpanExporter:
    match name:
        case "otlp":
            return _otlp()
        case "zipkin":
            from opentelemetry.exporter.zipkin.json import ZipkinExporter

            return ZipkinExporter()
        case "console":
            return ConsoleSpanExporter(out=sys.stderr)
    text = message(
        "tracing.unknown_exporter",
        "OTEL_TRACES_EXPORTER: {name} is not otlp, zipkin, console or none.",
        name=repr(name),
    )
    raise _wrong_settings(text)


def _otlp() -> SpanExporter:
    variables = "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL"
    variable = next(filter(os.environ.get, variables), "")
    match protocol := os.environ.get(variable, "http/protobuf").strip().lower():
        case "http/protobuf":
            from opentelemetry.exporter.otlp.proto.http import trace_exporter as over_http

            return over_http.OTLPSpanExporter()
        case "grpc":
            # Workers only fork in order to exec, and gRPC's fork handlers write to stderr.
            os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
            try:
                from opentelemetry.exporter.otlp.proto.grpc import trace_exporter as over_grpc
            except ModuleNotFoundError:
                text = message(
                    "tracing.no_grpc",
                    "{variable}: gRPC is not installed. Use http/protobuf.",
                    variable=variable,
                )
                raise _wrong_settings(text) from None
            return over_grpc.OTLPSpanExporter()
    text = message(
        "tracing.unknown_protocol",
        "{variable}: {protocol} is not http/protobuf or grpc.",
        variable=variable,
        protocol=repr(protocol),
    )
    raise _wrong_settings(text)


def _flush_at_exit(provider: TracerProvider) -> None:
    """Flushes spans at exit, briefly: the SDK's own hook would wait 30 s for a dead collector."""
    exiting = Event()

    def flush() -> None:
        exiting.wait()
        provider.shutdown()

    # Started now, since an exiting interpreter may refuse a new thread. The last hook runs first.
    flushing = Thread(target=flush, daemon=True)
    flushing.start()
    atexit.register(flushing.join, FLUSH_SECONDS)
    atexit.register(exiting.set)


def _wrong_settings(reason: str) -> Refusal:
    text = message("tracing.wrong_settings", "Wrong settings. {reason}", reason=reason)
    return Refusal(ErrorCode.INVALID_REQUEST, text)
