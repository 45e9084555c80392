"""The routes, a file for each page and the forms on it."""
