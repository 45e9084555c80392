"""The ways in which a store loses a file."""


def remove(path):
    path.unlink()


def cut_short(path):
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 2])


def empty(path):
    path.write_bytes(b"")


def alter(path):
    """Its length stays the same."""
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0xFF
    path.write_bytes(content)


DAMAGES = remove, cut_short, empty, alter


def code_after(damage):
    return "SOURCE_NOT_FOUND" if damage is remove else "SOURCE_CHANGED"
