"""The base class of the JSON models, and their fields' documentation."""
