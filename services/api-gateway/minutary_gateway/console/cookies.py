"""Reads and sets the console's cookies, which scripts and other sites can't use."""

from fastapi import Request, Response

from minutary_gateway.console.settings import ConsoleSettings

YEAR = 365 * 24 * 3600


def public_origin(request: Request) -> str:
    settings: ConsoleSettings = request.app.state.console_settings
    address = (settings.public_url or str(request.base_url)).rstrip("/")
    return address.removesuffix(settings.path_prefix).lower()


class Cookies:
    def __init__(self, request: Request) -> None:
        self._sent = request.cookies
        self._secure = public_origin(request).startswith("https:")
        self._path: str = request.app.state.console_settings.path_prefix or "/"
        # No neighbouring host can set a __Host- cookie, but it goes to every path of this one.
        guard = "__Host-" if self._path == "/" else "__Secure-"
        self._prefix = f"{guard}minutary-" if self._secure else "minutary-"

    def get(self, name: str) -> str | None:
        return self._sent.get(self._prefix + name)

    def set(self, response: Response, name: str, value: str, seconds: int | None = None) -> None:
        """Without `seconds` it lasts until the browser is closed."""
        # Lax, not Strict: the way back from the sign-in provider starts on another site.
        response.set_cookie(
            self._prefix + name,
            value,
            seconds,
            path=self._path,
            secure=self._secure,
            httponly=True,
            samesite="lax",
        )

    def drop(self, response: Response, name: str) -> None:
        self.set(response, name, "", 0)
