"""Messages as data, and the gettext catalogues of each built-in language."""

from pathlib import Path

FOLDER = Path(__file__).parent
BUILT_IN = ("ru", "en", "en-US")
CATALOGUE = "record.po"
"""The file that holds the words of a language's documents."""
