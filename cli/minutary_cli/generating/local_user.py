"""Names the user in whose name a command changes a folder's own store."""

import getpass


def local_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run under an id that has no name.
        return "local"
