"""The papers before a meeting: its notice, the ballots and a blank vote sheet."""
