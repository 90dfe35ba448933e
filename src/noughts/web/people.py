"""Who a browser is. There are no accounts: each keeps a secret, and the server only its hash."""

import re
import secrets
from hashlib import sha256

from noughts.store import rooms
from noughts.store.database import OWNER
from noughts.store.saver import Saver


def new_secret() -> str:
    """Return 128 random bits, fit for a cookie or an address."""
    return secrets.token_urlsafe(16)


def is_a_secret(text: object) -> bool:
    """Tell whether text could have come from `new_secret`."""
    return isinstance(text, str) and bool(re.fullmatch(r"[A-Za-z0-9_-]{22}", text))


def hashed(secret: str) -> str:
    """Return what is stored in place of a secret. It is too random to need a salt."""
    return sha256(secret.encode()).hexdigest()


class People:
    """`key` is in the address that is printed at the start, and is new in each run."""

    def __init__(self, owners: set[str], saver: Saver | None) -> None:
        """`owners` are the browsers that were given the key in earlier runs."""
        self.key = new_secret()
        self._owners, self._saver = owners, saver

    def person(self, secret: str) -> str:
        """Return OWNER or a visitor."""
        holder = hashed(secret)
        return OWNER if holder in self._owners else holder

    def admit(self, key: str, secret: str | None) -> str | None:
        """Return the secret of a browser that is now the owner's, or None if the key is wrong.

        The secret is a new one, as somebody else may have planted the old.
        """
        if not secrets.compare_digest(key.encode(errors="replace"), self.key.encode()):
            return None
        if secret is None or self.person(secret) != OWNER:
            secret = new_secret()
            self._owners.add(hashed(secret))
            if self._saver:
                rooms.save_owner(self._saver, hashed(secret))
        return secret
