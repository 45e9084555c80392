"""The operating system's usual errors as messages, since Python gives them in English."""

import errno

from minutary.locales.messages import message

_REASONS: dict[int | None, str] = {
    errno.EACCES: message("system.permission_denied", "Permission denied"),
    errno.EADDRINUSE: message("system.address_in_use", "Address already in use"),
    errno.EADDRNOTAVAIL: message("system.address_unavailable", "Cannot assign requested address"),
    errno.EEXIST: message("system.file_exists", "File exists"),
    errno.EISDIR: message("system.is_a_directory", "Is a directory"),
    errno.ENAMETOOLONG: message("system.name_too_long", "File name too long"),
    errno.ENOENT: message("system.no_such_file", "No such file or directory"),
    errno.ENOSPC: message("system.no_space", "No space left on device"),
    errno.ENOTDIR: message("system.not_a_directory", "Not a directory"),
    errno.EPERM: message("system.not_permitted", "Operation not permitted"),
    errno.EROFS: message("system.read_only", "Read-only file system"),
}


def os_reason(error: OSError) -> str:
    return _REASONS.get(error.errno) or error.strerror or str(error)
