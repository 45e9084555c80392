from tests.support.databases import database, empty_database

__all__ = ["database", "empty_database"]
