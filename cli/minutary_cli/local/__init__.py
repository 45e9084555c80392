"""Runs Kafka, PostgreSQL and Minutary's services as local processes, with no Docker."""
