"""Stand-ins for a company's agenda service and ECM, as real HTTP servers over a meeting folder."""

from minutary_cli.sandbox.conditions import Conditions
from minutary_cli.sandbox.sandbox import Sandbox

__all__ = ["Conditions", "Sandbox"]
