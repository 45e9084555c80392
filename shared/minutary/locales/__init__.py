"""The gettext catalogues, a folder for each built-in language, and the code that reads them."""

BUILT_IN = ("ru", "en", "en-US")
CATALOGUE = "record.po"
"""The file that holds the words of a language's documents."""
