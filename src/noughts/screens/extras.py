"""How to add one of the optional parts to this very installation."""

import sys
from pathlib import Path


def how_to_install(extra: str, make_target: str) -> str:
    """Give the command. A bare `pip install` might well put it in some other Python."""
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return f'In the Noughts folder, run: pipx install --force ".[{extra}]"'
    if (environment / "uv-receipt.toml").exists():
        return f'In the Noughts folder, run: uv tool install --force ".[{extra}]"'
    pip = f'"{sys.executable}" -m pip install ".[{extra}]"'
    return f"In the Noughts folder, run: {make_target} (or: {pip})"
