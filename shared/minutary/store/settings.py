"""The settings of the PostgreSQL connection."""

from pydantic import PositiveInt, SecretStr

from minutary.runtime.settings import Settings


class DatabaseSettings(Settings):
    """PostgreSQL"""

    database_url: SecretStr
    """`postgresql://user:password@host:5432/name`. For TLS, add libpq's parameters, such as
    `?sslmode=verify-full&sslrootcert=/etc/ssl/ca.pem`."""
    database_connections: PositiveInt = 10
    """Connections that one process may hold."""
    database_idle_seconds: PositiveInt = 30
    """How long a frozen process keeps its locks before PostgreSQL ends its transaction."""
