"""`generate` and `finalize`: from a meeting's folder to a folder of documents."""
