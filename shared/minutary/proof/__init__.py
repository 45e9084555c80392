"""Proof that a file is the recorded one: checksums, stored PDFs and a version's signatures."""
