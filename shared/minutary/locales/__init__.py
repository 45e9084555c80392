"""The gettext catalogues, a folder for each built-in language, and the code that reads them."""

from pathlib import Path

FOLDER = Path(__file__).parent
BUILT_IN = ("ru", "en", "en-US")
CATALOGUE = "record.po"
"""The file that holds the words of a language's documents."""
