"""The HTTP client for a company's services: sign-in, timeouts, size limits and tracing."""
