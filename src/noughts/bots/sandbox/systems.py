"""Whether this system can confine a bot, and what is done where it cannot."""

import os
import sys
from functools import cache

from noughts.common.errors import AnswerError


@cache
def obstacle() -> str:
    """Say why bots cannot be confined here. Empty if they can."""
    if sys.platform == "darwin":
        from noughts.bots.sandbox.seatbelt import SANDBOX_EXEC

        return "" if os.access(SANDBOX_EXEC, os.X_OK) else "this macOS has no sandbox-exec"
    if sys.platform != "linux":
        return "that needs Linux or macOS"
    import ctypes

    from noughts.bots.sandbox.launcher import LIBSECCOMP, landlock_version

    if sys.maxsize < 2**32:
        return "that needs a 64-bit system"
    if landlock_version() < 1:
        return "that needs Linux 5.13 or later, with Landlock turned on"
    try:
        ctypes.CDLL(LIBSECCOMP).seccomp_notify_fd  # noqa: B018 (it raises if it is too old)
    except (OSError, AttributeError):
        return "that needs libseccomp 2.5 or later"
    return ""


def ensure_can_confine() -> None:
    """Refuse to go on with bots that must be confined, if they cannot be."""
    if obstacle():
        raise AnswerError(
            f"Python bots cannot be confined here, as {obstacle()}. Mark them safely on the site's"
            " page My class (#/class). Or name one file alone, or add --trust to run them all with"
            " your own rights."
        )
