"""Delivery over Kafka."""
