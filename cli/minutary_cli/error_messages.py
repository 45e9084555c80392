"""The last line of stderr: why a command was refused or failed."""

from collections.abc import Iterator

from pydantic import ValidationError
from pydantic_settings import SettingsError

from minutary.errors import ErrorCode, MinutaryError, Problems, disk_full
from minutary.runtime.settings import Settings

NO_KAFKA = (
    "This command needs aiokafka, which is not installed here. "
    'Install a C compiler, and then run `pip install ".[kafka]"` in Minutary\'s folder.'
)


def explain(error: Exception) -> str | None:
    """None for a fault of our own, which deserves its traceback."""
    match disk_full(error) or error:
        case Problems(problems=problems) as found if len(problems) > 1:
            lines = [f"{each.code}: {_one_line(each.message)}" for each in problems[1:]]
            return "\n".join([*lines, f"{found.code}: {_one_line(found.message)}"])
        case MinutaryError() as known:
            return f"{known.code}: {_one_line(known.message)}"
        # FastStream raises an error of its own, from the one that names the module.
        case ImportError(name="aiokafka") | ImportError(__cause__=ImportError(name="aiokafka")):
            return f"{ErrorCode.DEPENDENCY_UNAVAILABLE}: {NO_KAFKA}"
        case OSError(strerror=str(reason), filename=name):
            return f"{name}: {reason}." if name else f"{reason}."
        case ValidationError() as invalid:
            return _bad_settings(invalid)
        case SettingsError() as unreadable:
            return str(unreadable)
    return None


def _bad_settings(error: ValidationError) -> str | None:
    kind = next((each for each in _kinds(Settings) if each.__name__ == error.title), None)
    if kind is None:
        return None
    reasons = []
    for found in error.errors():
        reason = "it is not set" if found["type"] == "missing" else found["msg"]
        named = [kind.variable(str(field)) for field in found["loc"][:1]]
        reasons.append(": ".join([*named, reason.removeprefix("Value error, ").rstrip(".")]))
    return f"Wrong settings. {'; '.join(reasons)}."


def _kinds(base: type[Settings]) -> Iterator[type[Settings]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds(kind)


def _one_line(message: str) -> str:
    return " ".join(message.splitlines())
