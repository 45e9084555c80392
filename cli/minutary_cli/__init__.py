"""The `minutary` command: the only place that wires services together."""
