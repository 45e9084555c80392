"""Where files live: one small port, and its adapters."""
