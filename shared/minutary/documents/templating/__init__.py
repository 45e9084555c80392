"""Word templates in docxtpl syntax: compiled once, checked, and run in a sandbox."""
