"""The api-gateway: the REST API, sign-in, uploads and the console."""
