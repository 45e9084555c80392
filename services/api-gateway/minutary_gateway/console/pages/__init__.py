"""The console's routes: one module for each page and its forms."""
