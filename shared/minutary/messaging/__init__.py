"""Getting messages from one service to another: over Kafka, or inside one process."""
