"""Tasks under faults, against real Kafka, PostgreSQL and S3. `make chaos` runs the long version."""
