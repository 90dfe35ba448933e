"""Who a browser is. There are no accounts: each keeps a secret, and the server only its hash."""

import os
import re
import secrets
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from noughts.errors import StoreBusyError, StoreError
from noughts.store import rooms
from noughts.store.database import OWNER
from noughts.store.store import Store


def new_secret() -> str:
    """Return 128 random bits, fit for a cookie or an address."""
    return secrets.token_urlsafe(16)


def is_a_secret(text: object) -> bool:
    """Tell whether text could have come from `new_secret`."""
    return isinstance(text, str) and bool(re.fullmatch(r"[A-Za-z0-9_-]{22}", text))


def hashed(secret: str) -> str:
    """Return what is stored in place of a secret. It is too random to need a salt."""
    return sha256(secret.encode()).hexdigest()


def cookie_name(path: Path | None, port: int) -> str:
    """Name a server's cookie after its saved games, as browsers send each cookie to every port."""
    home = os.fsencode(path.resolve()) if path else str(port).encode()
    return f"noughts-{sha256(home).hexdigest()[:8]}"


class Browser(NamedTuple):
    """`holder` is the hash of its secret. `person` is the same, or OWNER for one of the owner's."""

    person: str
    holder: str


class People:
    """`key` is in the address that is printed at the start, and is new in each run."""

    def __init__(self, store: Store) -> None:
        """The store knows the browsers that were given the key in earlier runs."""
        self.key, self._store = new_secret(), store
        self._owners: set[str] = set()

    def browser(self, secret: str) -> Browser:
        """Tell whose a browser is. A lock raises StoreBusyError, as it may well be the owner's."""
        holder = hashed(secret)
        try:
            if holder not in self._owners and rooms.is_owner(self._store.database, holder):
                self._owners.add(holder)
        except StoreBusyError:
            raise
        except StoreError:
            pass  # with no file to go by, only this run's key makes an owner
        return Browser(OWNER if holder in self._owners else holder, holder)

    def is_the_key(self, key: str) -> bool:
        """Tell whether a key is this run's."""
        return secrets.compare_digest(key.encode(errors="replace"), self.key.encode())

    def make_owner(self, visitor: str | None) -> str:
        """Return a new secret for an owner's browser, as somebody may have planted the old."""
        secret = new_secret()
        self._owners.add(hashed(secret))
        rooms.save_owner(self._store, hashed(secret), visitor)
        return secret

    def keep_only(self, browser: Browser) -> None:
        """Forget the owner's other browsers, and change the key that would let them back in."""
        self.key, self._owners = new_secret(), {browser.holder}
        rooms.keep_one_owner(self._store, browser.holder)
