"""The bounded pool of processes that all document work runs in."""
