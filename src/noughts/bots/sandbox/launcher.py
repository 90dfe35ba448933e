"""A script that gives up its rights, and then becomes the bot's Python.

The rights go first, as a student's environment can run code while Python starts. Any failure here
ends the process, so a bot never runs unconfined by accident. It starts before every bot, and so
imports very little, and nothing of Noughts.

Linux uses Landlock for files, and seccomp for the rest: see landlock(7) and seccomp(2).
"""

import _socket
import ctypes
import errno
import marshal
import os
import resource
import sys

LIBSECCOMP = "libseccomp.so.2"
LIBC = ctypes.CDLL(None, use_errno=True)

# Landlock's calls, which have the same numbers on every processor, and its rights.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, MAKE_SYM, TRUNCATE = 1, 2, 4, 8, 1 << 12, 1 << 14
MAKE_SPECIAL = 1 << 6 | 1 << 9 | 1 << 10 | 1 << 11  # devices, sockets and named pipes
RIGHTS_OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
SCOPES_SINCE, SIGNAL_SCOPE = 6, 2

# What seccomp may do with a call, and how it compares an argument.
ALLOW, ASK, FAIL_WITH = 0x7FFF0000, 0x7FC00000, 0x00050000
MASKED_EQUAL, INT = 7, 0xFFFFFFFF
CLONE_THREAD, CLONE_PARENT, CLONE_NAMESPACES = 0x10000, 0x8000, 0x7E020000

# A call that is not named here or below fails, so one that Linux gains later is refused too.
HARMLESS = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile close
    close_range dup dup2 dup3 pipe pipe2 creat ftruncate fsync fdatasync flock fadvise64 umask
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 mmap munmap mremap mprotect madvise msync brk mbind get_mempolicy membarrier
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    recvfrom recvmsg sendto shutdown getsockname getsockopt
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending sigaltstack
    alarm setitimer getitimer pause nanosleep clock_nanosleep clock_gettime clock_getres
    gettimeofday time times getrusage getrlimit setrlimit getrandom uname sysinfo getcpu
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity
    fork vfork execve wait4 waitid exit exit_group restart_syscall
"""
ANSWERED = {
    # Landlock does not guard a file's mode or times. These do nothing, so that shutil.copy works.
    0: "chmod fchmod fchmodat utime utimes utimensat",
    errno.ENOTSUP: "listxattr llistxattr flistxattr",
    errno.ENETUNREACH: "socket",
}
# A terminal's settings and size, bytes waiting, non-blocking input, and closing on exec.
HARMLESS_IOCTLS = 0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451
HARMLESS_FCNTLS = *range(8), 1030  # copies, flags and locks, but not whom a file may signal


def landlock_version() -> int:
    """Return the version of the kernel's Landlock, or -1 if it has none or it is turned off."""
    return int(LIBC.syscall(CREATE_RULESET, None, ctypes.c_size_t(0), 1))


def confine_on_linux(read: list[str], write: list[str], landlock: int, warden: int) -> None:
    """Keep this process, and all that it starts, to some files and to harmless calls."""
    no_new_privileges = 38
    _checked(LIBC.prctl(no_new_privileges, *map(ctypes.c_ulong, (1, 0, 0, 0))))
    _drop_capabilities()
    starts, calls = _Filter(ALLOW), _Filter(FAIL_WITH | errno.ENOSYS)
    _restrict_files(read, write, landlock)
    may_fork = _ask_before_each_fork(starts, warden)
    _restrict_calls(calls, may_fork=may_fork, signals_are_scoped=landlock >= SCOPES_SINCE)


def _drop_capabilities() -> None:
    """Leave root only its way past files' modes, so that it can run another user's Python."""
    version_3, dac_override = 0x20080522, 2
    header, sets = (ctypes.c_uint32 * 2)(version_3), (ctypes.c_uint32 * 6)()
    _checked(LIBC.capget(header, sets))
    kept = sets[0] & dac_override
    _checked(LIBC.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))


def _restrict_files(read: list[str], write: list[str], version: int) -> None:
    """Allow only these paths, and all under them. This also bars looking into other processes."""
    known = (1 << {1: 13, 2: 14}.get(version, 15)) - 1
    handled = (ctypes.c_uint64 * 3)(known, 0, SIGNAL_SCOPE if version >= SCOPES_SINCE else 0)
    ruleset = _checked(LIBC.syscall(CREATE_RULESET, handled, ctypes.c_size_t(24), 0))
    reading, writing = EXECUTE | READ_FILE | READ_DIR, known & ~(MAKE_SYM | MAKE_SPECIAL)
    for paths, rights in (read, reading), (write, writing):
        for path in paths:
            file = os.open(path, os.O_PATH)
            allowed = rights if os.path.isdir(file) else rights & RIGHTS_OF_A_FILE  # noqa: PTH112
            rule = allowed.to_bytes(8, sys.byteorder) + file.to_bytes(4, sys.byteorder)
            _checked(LIBC.syscall(ADD_RULE, ruleset, 1, rule, 0))
            # It stays open: on 9p, as under WSL's /mnt/c, a rule is forgotten once it is closed.
            os.set_inheritable(file, True)
    _checked(LIBC.syscall(RESTRICT_SELF, ruleset, 0))


def _ask_before_each_fork(starts: "_Filter", warden: int) -> bool:
    """Have the warden count each new process, and tell whether that is possible.

    RLIMIT_NPROC will not do: it counts all of a user's processes, and none of root's.
    """
    channel = _socket.socket(fileno=warden)
    starts.add(ASK, "fork vfork")
    starts.add(ASK, "clone", (0, CLONE_THREAD, 0))
    try:
        starts.load()
        listener = starts.listener()
        rights = _socket.SOL_SOCKET, _socket.SCM_RIGHTS, listener.to_bytes(4, sys.byteorder)
        channel.sendmsg([b"."], [rights])
        os.close(listener)
    except OSError:  # a process has at most one listener, and WSL or LXD may have taken it
        return False
    finally:
        channel.close()
    return True


def _restrict_calls(calls: "_Filter", *, may_fork: bool, signals_are_scoped: bool) -> None:
    """Allow what a program needs in order to compute. It cannot leave its session."""
    calls.add(ALLOW, " ".join(call for call in HARMLESS.split() if may_fork or "fork" not in call))
    for error, names in ANSWERED.items():
        calls.add(FAIL_WITH | error, names)
    thread = 0 if may_fork else CLONE_THREAD
    calls.add(ALLOW, "clone", (0, thread | CLONE_PARENT | CLONE_NAMESPACES, thread))
    for name, flags in ("open", 1), ("openat", 2):
        # Before version 3, Landlock lets a file that is opened for reading be emptied.
        calls.add(ALLOW, name, (flags, os.O_TRUNC | os.O_ACCMODE, os.O_RDONLY))
        calls.add(ALLOW, name, (flags, os.O_ACCMODE, os.O_WRONLY))
        calls.add(ALLOW, name, (flags, os.O_ACCMODE, os.O_RDWR))
    for name, commands in ("ioctl", HARMLESS_IOCTLS), ("fcntl", HARMLESS_FCNTLS):
        for command in commands:
            calls.add(ALLOW, name, (1, INT, command))
    calls.add(ALLOW, "socketpair", (0, INT, _socket.AF_UNIX), (1, 0xF, _socket.SOCK_STREAM))
    calls.add(ALLOW, "prlimit64", (0, INT, 0))
    calls.add(ALLOW, "kill tgkill", *([] if signals_are_scoped else [(0, INT, os.getpid())]))
    calls.load()


class _Filter:
    """A seccomp filter. libseccomp knows each processor's numbers for the calls."""

    def __init__(self, otherwise: int) -> None:
        """`otherwise` is done with a call that no rule fits."""
        self._library = ctypes.CDLL(LIBSECCOMP)
        self._library.seccomp_init.restype = ctypes.c_void_p
        self._filter = ctypes.c_void_p(self._library.seccomp_init(otherwise))

    def add(self, action: int, names: str, *tests: tuple[int, int, int]) -> None:
        """Add a rule. A test is an argument's index, a mask, and what the masked bits must be."""
        order = sys.byteorder
        packed = b"".join(
            index.to_bytes(4, order) + MASKED_EQUAL.to_bytes(4, order)
            + mask.to_bytes(8, order) + value.to_bytes(8, order)
            for index, mask, value in tests
        )  # fmt: skip
        for name in names.split():
            if (call := self._library.seccomp_syscall_resolve_name(name.encode())) >= 0:
                self._call("rule_add_array", action, call, len(tests), packed)

    def load(self) -> None:
        self._call("load")

    def listener(self) -> int:
        return self._call("notify_fd")

    def _call(self, name: str, *arguments: object) -> int:
        """Call libseccomp, which returns its errors negated."""
        result: int = getattr(self._library, f"seccomp_{name}")(self._filter, *arguments)
        if result < 0:
            raise OSError(-result, f"seccomp_{name}: {os.strerror(-result)}")
        return result


def _checked(result: int) -> int:
    """Raise the error of a call to the C library, if it failed."""
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def main(plan_file: str, *command: str) -> None:
    """Follow the plan that `Sandbox` has written, and run a command."""
    with open(plan_file, "rb") as file:  # noqa: PTH123
        plan = marshal.load(file)
    for name, most in plan.pop("limits").items():
        _, hard = resource.getrlimit(limit := getattr(resource, name))
        most = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(limit, (most, most))
    if plan:
        confine_on_linux(**plan)
    os.execv(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
