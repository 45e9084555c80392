"""Queries on the tables that only the orchestrator writes."""
