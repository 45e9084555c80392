"""The message bus over Kafka."""
