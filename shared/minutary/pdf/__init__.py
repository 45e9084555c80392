"""Runs LibreOffice, and checks each PDF against the Word file that it was made from."""
