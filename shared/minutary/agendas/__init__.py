"""Where meetings come from: uploaded revisions, or a company's agenda service."""
