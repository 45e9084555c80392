"""The register's data and words, with no I/O. `store/register` keeps and searches it."""
