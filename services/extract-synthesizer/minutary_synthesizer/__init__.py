"""The extract-synthesizer: one question in, its extract out."""
