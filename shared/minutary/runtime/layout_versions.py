"""The versions of the document code. Raise one when the same inputs would print differently.

Stored documents are then remade. The versions are kept apart from their packages, so that taking
a fingerprint loads neither lxml nor Jinja.
"""

ENGINE_VERSION = 2
"""The version of `minutary.word`."""
LAYOUT_VERSION = 3
"""The version of `minutary.documents`."""
