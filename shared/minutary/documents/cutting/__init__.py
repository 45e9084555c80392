"""Finds the part of a draft or a PRKK extract that goes into the record."""
