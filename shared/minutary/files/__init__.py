"""The file store's interface, and its directory, S3 and ECM adapters."""
