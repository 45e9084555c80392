"""The long steps. Each runs under a lease, outside any transaction, and may run twice."""
