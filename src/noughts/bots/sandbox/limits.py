"""What a confined bot may use, and the sentence for each thing that it is refused."""

MEMORY = 1_000_000_000  # bytes, for all its processes together
DISK = 100_000_000  # bytes that it may add to its folders
FILES = 2_000  # files and folders that it may add
OPEN_FILES = 256  # in each process
PROCESSES = 32
THREADS = 128

REFUSALS = {
    "memory": f"A bot may use at most {MEMORY // 10**9} GB of memory.",
    "disk": f"A bot may write at most {DISK // 10**6} MB to disk, in {FILES:,} files.",
    "processes": f"A bot may run at most {PROCESSES} processes and {THREADS} threads.",
    "files": "A bot may read only its own files and Python's, and write only in its own folder.",
    "network": "A bot may not use the network.",
    "variables": "A bot is not given the user's environment variables.",
    "system": "A bot may not signal other programs, or change anything outside its own folder.",
}
