"""LibreOffice, and PDFs that are checked against the Word files they were made from."""
