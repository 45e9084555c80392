"""Delivers events between services: over Kafka, or inside one process."""
