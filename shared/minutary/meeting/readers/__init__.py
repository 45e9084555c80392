"""Reads a meeting from YAML, JSON, vote sheets, folders and zips."""
