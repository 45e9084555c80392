"""The rows that only the orchestrator writes."""
