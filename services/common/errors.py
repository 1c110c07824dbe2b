"""The one exception tree. `rpc` maps it to gRPC statuses, and the gateway to HTTP.

A message is shown to the user as it is, so it names the file, row or field, and what to do.
"""

import errno


class GreylingError(Exception):
    """A failure that we can explain."""


class InvalidInput(GreylingError):
    """The request or file is wrong, and trying it again will not help."""


class TooLarge(InvalidInput):
    """The input is past a stated limit of size, nesting or time."""


class NotFound(GreylingError):
    """There is no such thing, or the caller may not know of it."""


class Conflict(GreylingError):
    """The request is well formed, but the present state rules it out."""


class Unauthenticated(GreylingError):
    """The caller has not shown who they are."""


class Forbidden(GreylingError):
    """The caller's role does not allow this."""


class TooFrequent(GreylingError):
    """The caller is past a stated limit of rate."""


class Unavailable(GreylingError):
    """A service, model or disk can't be used just now; a later try may work."""


DISK_FULL = "The disk is full. Free some space and try again."
# The second is what SQLite says when there is no room for the index of its write-ahead log.
_SQLITE_FULL = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")


def is_disk_full(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return getattr(error, "sqlite_errorname", None) in _SQLITE_FULL


def explained(error: Exception) -> Exception:
    """Any write may meet a full disk, so that is named at the edges: calls, jobs and requests."""
    return Unavailable(DISK_FULL) if is_disk_full(error) else error
