"""Keys and tokens of kinds that the test provider doesn't make itself."""

import ssl
import time

import jwt
import pytest
import trustme
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from minutary_gateway.access.oidc import KEY_TYPES
from tests.support.gateway import problem
from tests.support.oidc import AUDIENCE, bearer, running_provider

RSA = rsa.generate_private_key(65537, 2048)
KEYS = {
    **{algorithm: RSA for algorithm, kind in KEY_TYPES.items() if kind == "RSA"},
    "ES256": ec.generate_private_key(ec.SECP256R1()),
    "ES384": ec.generate_private_key(ec.SECP384R1()),
    "ES512": ec.generate_private_key(ec.SECP521R1()),
    "EdDSA": ed25519.Ed25519PrivateKey.generate(),
}


def public(algorithm, **fields):
    writer = jwt.get_algorithm_by_name(algorithm)
    return writer.to_jwk(KEYS[algorithm].public_key(), as_dict=True) | fields


def ask(gateway, provider, algorithm="RS256", **changes):
    claims = {"iss": provider.issuer, "aud": AUDIENCE, "sub": "ada", "exp": time.time() + 600}
    given = {name: value for name, value in (claims | changes).items() if value is not None}
    token = jwt.encode(given, KEYS[algorithm], algorithm)
    return gateway.http.get("/api/v2/agendas", headers=bearer(token))


def test_every_listed_algorithm_works_among_keys_of_other_kinds(start, provider):
    unusable = [{"kty": "RSA"}, {"kty": "EC", "crv": "P-256", "x": "", "y": 1}, {"kty": "AKP"}]
    provider.published = [*unusable, *map(public, KEYS)]
    gateway = start(**provider.settings)
    answers = {algorithm: ask(gateway, provider, algorithm).status_code for algorithm in KEY_TYPES}
    assert answers == dict.fromkeys(KEYS, 200)


@pytest.mark.parametrize("meant_for", [{"use": "enc"}, {"alg": "PS256"}])
def test_a_key_serves_only_the_purpose_it_was_published_for(start, provider, meant_for):
    provider.published = [public("RS256", **meant_for)]
    problem(ask(start(**provider.settings), provider), 401, "UNAUTHENTICATED")


def test_a_token_must_expire_be_in_date_and_name_its_caller(start, provider):
    provider.published = [public("RS256")]
    gateway, now = start(**provider.settings), time.time()
    assert ask(gateway, provider, nbf=now + 10).status_code == 200
    for claims in ({"exp": None}, {"aud": None}, {"nbf": now + 600}, {"sub": None}, {"sub": ""}):
        problem(ask(gateway, provider, **claims), 401, "UNAUTHENTICATED")


def test_a_provider_on_tls_is_believed_only_under_a_trusted_authority(start, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    with running_provider(tls) as provider:
        provider.published = [public("RS256")]
        gateway = start(**provider.settings, oidc_refetch_seconds=0)
        problem(ask(gateway, provider), 503, "DEPENDENCY_UNAVAILABLE")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        assert ask(gateway, provider).status_code == 200
