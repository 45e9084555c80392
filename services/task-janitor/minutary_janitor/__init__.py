"""The task-janitor: removes expired tasks and orphaned files."""
