"""What the four services share: meetings, documents, events, storage."""
