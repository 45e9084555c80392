"""Calling a company's HTTP services: signing in, timeouts, bounded replies and tracing."""
