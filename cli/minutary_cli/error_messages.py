"""Says why a command was refused or failed, for the last lines of stderr."""

from collections.abc import Iterator

from pydantic import ValidationError
from pydantic_settings import SettingsError

from minutary.errors import ErrorCode, MinutaryError, Problem, Problems, Refusal, disk_full
from minutary.locales.messages import located, message
from minutary.locales.os_errors import os_reason
from minutary.runtime.settings import Settings
from minutary_cli.terminal import translated

NO_KAFKA = message(
    "command.no_aiokafka",
    "This command needs aiokafka, which is not installed here. "
    'Install a C compiler, and then run `pip install ".[kafka]"` in Minutary\'s folder.',
)


def error_lines(error: Exception) -> list[str]:
    """Returns nothing for a bug of our own, which deserves its traceback."""
    match disk_full(error) or error:
        case Problems(problems=[_, *others]) as refusal:
            return [*map(problem_line, others), problem_line(refusal)]
        case MinutaryError() as known:
            return [problem_line(known)]
        # FastStream raises an error of its own, from the one that names the module.
        case ImportError(name="aiokafka") | ImportError(__cause__=ImportError(name="aiokafka")):
            return [problem_line(Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, NO_KAFKA))]
    return [translated(reason)] if (reason := environment_error(error)) else []


def environment_error(error: Exception) -> str | None:
    """Describes an error of the operating system or a wrong setting. None for any other."""
    match error:
        case OSError(strerror=str(), filename=name):
            reason = message("system.error", "{reason}.", reason=os_reason(error))
            return located(name, reason) if name else reason
        case ValidationError():
            return _wrong_settings(error)
        case SettingsError():
            return str(error)
    return None


def problem_line(problem: Problem | MinutaryError) -> str:
    return f"{problem.code}: {' '.join(translated(problem.message).splitlines())}"


def as_sentence(text: str) -> str:
    """Translates `text` into one line that ends with a full stop."""
    return f"{' '.join(translated(text).split()).rstrip('.')}."


def _wrong_settings(error: ValidationError) -> str | None:
    kind = next((each for each in _subclasses(Settings) if each.__name__ == error.title), None)
    if kind is None:
        return None
    reasons = []
    for found in error.errors():
        reason = "it is not set" if found["type"] == "missing" else found["msg"]
        named = [kind.variable(str(field)) for field in found["loc"][:1]]
        reasons.append(": ".join([*named, reason.removeprefix("Value error, ").rstrip(".")]))
    return message(
        "command.wrong_settings", "Wrong settings. {reasons}.", reasons="; ".join(reasons)
    )


def _subclasses(base: type[Settings]) -> Iterator[type[Settings]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)
