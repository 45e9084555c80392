from tests.support.stubs import configure, other_stub, spans, stub, stub_servers

__all__ = ["configure", "other_stub", "spans", "stub", "stub_servers"]
