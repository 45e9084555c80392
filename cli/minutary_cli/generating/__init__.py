"""Implements `generate`, `check` and `finalize`, and manages the output folder."""
