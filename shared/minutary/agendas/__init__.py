"""Reads meetings from a company's agenda service."""
