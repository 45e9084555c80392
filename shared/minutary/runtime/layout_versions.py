"""Raise one of these when the same inputs would give another document: stored ones are remade.

They stand apart from their packages so that taking a fingerprint loads neither lxml nor Jinja.
"""

ENGINE_VERSION = 2
"""Of `minutary.word`."""
LAYOUT_VERSION = 2
"""Of `minutary.documents`."""
