"""The REST API: routes that pass a request to its operation, and write the answer."""
