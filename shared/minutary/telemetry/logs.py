"""Sets up logging to stderr: JSON lines, or readable ones on a terminal.

An exception's text, a warning's text and a library's arguments may all quote a document, so none
of them is written: a line says what kind of thing happened, and where.
"""

import logging
import sys
import warnings
from collections.abc import Iterator
from traceback import walk_tb
from types import TracebackType

import structlog
from structlog.typing import EventDict, Processor

from minutary.errors import MinutaryError
from minutary.telemetry.log_output import LogOutput
from minutary.telemetry.settings import LogLevel, LogSettings
from minutary.telemetry.tracing import trace_id

log = structlog.get_logger()


def configure_logs(service: str, usual_level: LogLevel = "info") -> None:
    settings, terminal = LogSettings(), bool(sys.stderr and sys.stderr.isatty())
    level = logging.getLevelNamesMapping()[(settings.log_level or usual_level).upper()]
    readable = terminal if settings.log_format == "auto" else settings.log_format == "text"

    def add_origin(_: object, __: str, line: EventDict) -> EventDict:
        line["service"] = str(service)
        if current := trace_id():
            line["traceId"] = current
        return line

    processors: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        add_origin,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso"),
        _describe_exception,
        _renderer(readable, terminal),
    ]

    def describe_loss(lines: int) -> str:
        notice = structlog.wrap_logger(structlog.ReturnLogger(), processors, structlog.BoundLogger)
        return str(notice.error("log lines were lost", lines=lines))

    output = LogOutput(sys.stderr, describe_loss)
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: output,
    )
    logging.basicConfig(handlers=[_LibraryHandler(logging.WARNING)], force=True)
    # It reports each failed connection many times a second. Ours say the same, with a backoff.
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
    warnings.showwarning = _log_warning
    sys.excepthook = _log_crash


def _renderer(readable: bool, terminal: bool) -> Processor:
    if readable:
        return structlog.dev.ConsoleRenderer(colors=terminal)
    return structlog.processors.JSONRenderer()


def _describe_exception(_: object, __: str, line: EventDict) -> EventDict:
    given = line.pop("exc_info", None)
    if error := sys.exception() if given is True else given:
        line["exception"] = "\n".join(_traceback_lines(error, set()))
    return line


def _traceback_lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    code = f" {error.code}" if isinstance(error, MinutaryError) else ""
    yield type(error).__qualname__ + code
    for frame, number in walk_tb(error.__traceback__):
        yield f"  {frame.f_code.co_filename}:{number} in {frame.f_code.co_name}"
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (error.__cause__ or error.__context__, *members):
        if cause and id(cause) not in seen:
            yield "caused by"
            yield from _traceback_lines(cause, seen)


class _LibraryHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        write = log.error if record.levelno >= logging.ERROR else log.warning
        error = record.exc_info[1] if record.exc_info else None
        write(_safe_text(record), logger=record.name, exc_info=error)


def _safe_text(record: logging.LogRecord) -> str:
    if record.name.startswith("opentelemetry"):
        return record.getMessage()  # It speaks of the collector, and has seen only our spans.
    if not isinstance(record.msg, str):
        return type(record.msg).__name__
    # asyncio formats its own messages: a callback's arguments in brackets, results on later lines.
    first_line = record.msg.partition("\n")[0]
    return first_line.partition("(")[0] if record.name == "asyncio" else first_line


def _log_warning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: object = None,
    line: str | None = None,
) -> None:
    log.warning(category.__name__, at=f"{filename}:{lineno}")


def _log_crash(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
    log.critical("crashed", exc_info=error)
