"""A real OpenID Connect provider on loopback, and tokens from it."""

import json
import os
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

import httpx
import oidc_provider_mock
from werkzeug import Response
from werkzeug.serving import WSGIRequestHandler, make_server

AUDIENCE = "minutary"


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class Provider:
    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.published: list[dict] | None = None
        """Keys to publish in place of its own, which is always RSA."""
        self.discovery: dict = {}
        """Entries to add to its discovery document."""
        self.key_fetches = 0
        self.down = False
        self.rotate_key()
        self.server = make_server("127.0.0.1", 0, self._serve, True, 1, _Quiet, ssl_context=tls)
        self.issuer = f"{'https' if tls else 'http'}://127.0.0.1:{self.server.server_port}"

    @property
    def settings(self) -> dict[str, str]:
        """Fields of `AccessSettings`."""
        return {"oidc_issuer": self.issuer, "oidc_audience": AUDIENCE}

    def rotate_key(self, token_life: timedelta = timedelta(hours=1)) -> None:
        """The provider makes its key when it starts, so this starts it anew, with no users."""
        self._app = oidc_provider_mock.app(access_token_max_age=token_life)

    def add_user(self, user: str, **claims) -> None:
        httpx.put(f"{self.issuer}/users/{user}", json=claims, verify=False).raise_for_status()

    def token(self, user: str, audience: str = AUDIENCE, **claims) -> str:
        """By the authorization code flow. Of this provider's tokens, only the ID token is a JWT."""
        self.add_user(user, **claims)
        back = {"redirect_uri": f"{self.issuer}/unused"}
        asked = {"client_id": audience, "response_type": "code", "scope": "openid email", **back}
        with httpx.Client(base_url=self.issuer, verify=False) as http:
            granted = http.post("/oauth2/authorize", params=asked, data={"sub": user})
            code = httpx.URL(granted.headers["location"]).params["code"]
            form = {"grant_type": "authorization_code", "code": code, **back}
            issued = http.post("/oauth2/token", data=form, auth=(audience, "secret"))
        return issued.raise_for_status().json()["id_token"]

    def headers(self, user: str, **claims) -> dict[str, str]:
        return bearer(self.token(user, **claims))

    def _serve(self, environ, start_response):
        self.key_fetches += environ["PATH_INFO"] == "/jwks"
        if self.down:
            start_response("503 Service Unavailable", [("Content-Length", "0")])
            return []
        if self.published is not None and environ["PATH_INFO"] == "/jwks":
            start_response("200 OK", [("Content-Type", "application/json")])
            return [json.dumps({"keys": self.published}).encode()]
        if self.discovery and environ["PATH_INFO"].endswith("/openid-configuration"):
            answer = Response.from_app(self._app, environ)
            answer.set_data(json.dumps(answer.json | self.discovery))
            return answer(environ, start_response)
        return self._app(environ, start_response)


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


@contextmanager
def running_provider(tls: ssl.SSLContext | None = None) -> Iterator[Provider]:
    provider = Provider(tls)
    thread = threading.Thread(target=provider.server.serve_forever, args=(0.02,), daemon=True)
    thread.start()
    try:
        with patch.dict(os.environ, AUTHLIB_INSECURE_TRANSPORT="1"):
            yield provider
    finally:
        provider.server.shutdown()
        thread.join()
        provider.server.server_close()
