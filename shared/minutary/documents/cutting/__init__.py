"""Finding the part of a Word file that goes into the record."""
