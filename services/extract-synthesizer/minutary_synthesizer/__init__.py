"""The extract-synthesizer: makes one question's extract for each request."""
