"""A service's background loops and its health routes."""
