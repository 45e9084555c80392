"""The saga's logic, with no I/O. Start reading at `process`."""
