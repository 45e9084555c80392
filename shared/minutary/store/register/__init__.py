"""Writes and searches the register of decisions and action items."""
