"""The saga, with no I/O. Begin with `process`."""
