"""Real servers that take spans over OTLP, on loopback."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import grpc
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as otlp
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2_grpc as otlp_grpc
from opentelemetry.proto.trace.v1 import trace_pb2
from starlette.requests import Request
from starlette.responses import Response

from minutary_cli.sandbox.server import ThreadedServer
from tests.support.waiting import wait_until

PROMPTLY = {"OTEL_BSP_SCHEDULE_DELAY": "50"}


@dataclass(frozen=True)
class Span:
    service: str
    name: str
    kind: str
    trace: str
    id: str
    parent: str
    links: list
    seconds: float
    failed: bool
    attributes: dict


class Trace(list):
    def named(self, name):
        return [span for span in self if span.name == name]

    def one(self, name):
        (span,) = self.named(name)
        return span

    def above(self, span):
        """Its ancestors, the nearest first."""
        parent = next((each for each in self if each.id == span.parent), None)
        return [parent, *self.above(parent)] if parent else []

    def loose_ends(self):
        """The parents that it names and doesn't hold."""
        return {span.parent for span in self} - {span.id for span in self}


class Collector:
    def __init__(self):
        self.exports = []

    def spans(self):
        return Trace(
            _span(_attributes(batch.resource)["service.name"], span)
            for export in list(self.exports)
            for batch in otlp.ExportTraceServiceRequest.FromString(export).resource_spans
            for scope in batch.scope_spans
            for span in scope.spans
        )

    def trace(self, trace_id):
        """Once its last span has come, and every span that another names."""

        def so_far():
            return Trace(span for span in self.spans() if span.trace == trace_id)

        def whole(trace):
            ends = {"minutary.ProtocolCompleted.v1", "minutary.ProtocolFailed.v1"}
            last = ends & {span.attributes.get("cloudevents.event_type") for span in trace}
            return last and trace.named("task") and len(trace.loose_ends()) == 1

        wait_until(lambda: whole(so_far()))
        return so_far()


class HttpCollector(Collector, ThreadedServer):
    def __init__(self):
        Collector.__init__(self)
        ThreadedServer.__init__(self, self._serve, "collector")
        self.variables = {"OTEL_EXPORTER_OTLP_ENDPOINT": self.url}
        self.headers = {}

    async def _serve(self, scope, receive, send):
        request = Request(scope, receive)
        assert request.url.path == "/v1/traces"
        self.headers = request.headers
        self.exports.append(await request.body())
        await Response(media_type="application/x-protobuf")(scope, receive, send)


class GrpcCollector(Collector, otlp_grpc.TraceServiceServicer):
    def __enter__(self):
        self._server = grpc.server(ThreadPoolExecutor(1))
        otlp_grpc.add_TraceServiceServicer_to_server(self, self._server)
        port = self._server.add_insecure_port("127.0.0.1:0")
        self.variables = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{port}",
            "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc",
        }
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop(0).wait()

    def Export(self, request, context):  # noqa: N802
        self.exports.append(request.SerializeToString())
        return otlp.ExportTraceServiceResponse()


def _span(service, span):
    return Span(
        service,
        span.name,
        trace_pb2.Span.SpanKind.Name(span.kind).removeprefix("SPAN_KIND_"),
        span.trace_id.hex(),
        span.span_id.hex(),
        span.parent_span_id.hex(),
        [link.span_id.hex() for link in span.links],
        (span.end_time_unix_nano - span.start_time_unix_nano) / 1e9,
        span.status.code == trace_pb2.Status.STATUS_CODE_ERROR,
        _attributes(span),
    )


def _attributes(owner):
    return {each.key: each.value.ListFields()[0][1] for each in owner.attributes}
