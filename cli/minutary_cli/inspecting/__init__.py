"""Builds the reports of `minutary status` and `minutary task`."""
