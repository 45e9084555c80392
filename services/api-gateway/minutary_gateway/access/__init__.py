"""Authentication, and callers' rights to committees."""

from minutary_gateway.access.caller import LOCAL_CALLER, Caller
from minutary_gateway.access.loopback import require_safe_host
from minutary_gateway.access.settings import AccessSettings
from minutary_gateway.access.sign_in import SignIn

__all__ = ["LOCAL_CALLER", "AccessSettings", "Caller", "SignIn", "require_safe_host"]
