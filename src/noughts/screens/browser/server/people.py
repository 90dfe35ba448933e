"""Who a browser is. There are no accounts: each keeps a secret, and the server only its hash.

The page keeps the secret in its own storage, and sends it only to us. A cookie would not do, as a
browser sends that to every port of a computer.
"""

import os
import re
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from noughts.common import clock
from noughts.common.errors import StoreBusyError, StoreError
from noughts.play.store import people as stored
from noughts.play.store.database import OWNER
from noughts.play.store.store import Store
from noughts.screens.browser.page.rooms import Browser

SECRET_LENGTH = 22
OPENING_SECONDS = 120  # how long the key of the browser that opens by itself works


def new_secret() -> str:
    """Return 128 random bits, fit for an address."""
    return secrets.token_urlsafe(16)


def is_a_secret(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(f"[A-Za-z0-9_-]{{{SECRET_LENGTH}}}", text))


def hashed(secret: str) -> str:
    """Return what is stored in place of a secret. It is too random to need a salt."""
    return sha256(secret.encode()).hexdigest()


def link_holder(secret: str) -> str:
    """Return what is stored in place of a private link."""
    return f"link {hashed(secret)}"


def cookie_names(path: Path | None) -> tuple[str, ...]:
    """Return the cookies by which stores of formats 2 and 3 know their browsers."""
    home = os.fsencode(path.resolve()) if path else b""
    return f"noughts-{sha256(home).hexdigest()[:8]}", "noughts"


class People:
    """Who each browser stands for. `key` is in the address that is printed, and is new each run."""

    def __init__(self, store: Store) -> None:
        self.key, self._store = new_secret(), store
        self._opening: tuple[str, float] | None = None  # a key, and when it stops working
        self._people: dict[str, str] = {}  # by holder, where that stands for another person

    def browser(self, secret: str, cookie: str | None = None) -> Browser:
        """Tell whose a browser is. Under a lock this raises, rather than miss the owner."""
        holder = hashed(f"key {secret}")  # so that no old cookie can be sent as a secret
        try:
            if holder not in self._people:
                if cookie:
                    self._exchange(hashed(cookie), holder)
                if (person := stored.read_person(self._store, holder)) not in (None, holder):
                    self._people[holder] = str(person)
        except StoreBusyError:
            raise
        except StoreError:
            pass  # with no file to go by, only this run's key makes an owner
        return Browser(self._people.get(holder, holder), holder)

    def opening_key(self) -> str:
        """Return a key that works once, and soon, as others can read it in the process list."""
        self._opening = (key := new_secret()), clock.elapsed() + OPENING_SECONDS
        return key

    def accepts_key(self, key: str) -> bool:
        """Tell whether a key makes an owner, and use it up if it works only once."""
        if not is_a_secret(key):
            return False
        if self._opening and secrets.compare_digest(key, self._opening[0]):
            (_, deadline), self._opening = self._opening, None
            return clock.elapsed() < deadline
        return secrets.compare_digest(key, self.key)

    def new_link(self, person: str) -> str:
        """Return the secret of a new private link to a person."""
        secret = new_secret()
        stored.save_link(self._store, link_holder(secret), person)
        return secret

    def behind_link(self, secret: str) -> str | None:
        holder = link_holder(secret) if is_a_secret(secret) else ""
        person = stored.read_person(self._store, holder) if holder else None
        return None if person == holder else person

    def become(self, browser: Browser, person: str, *, is_the_same: bool) -> Browser:
        """Make a visitor's browser another person's. If it `is_the_same` one, its games go too.

        If not, they wait under the browser's own name until it signs out.
        """
        heir = person if is_the_same else browser.holder
        with suppress(StoreError):
            if heir != browser.person and not stored.has_another_browser(self._store, *browser):
                stored.merge(self._store, browser.person, heir, browser.holder)
        stored.save_person(self._store, browser.holder, person)
        self._people[browser.holder] = person
        return Browser(person, browser.holder)

    def have_met(self, one: str, other: str) -> bool:
        """Tell whether two have played each other. If that cannot be read, they may have."""
        with suppress(StoreError):
            return stored.have_met(self._store, one, other)
        return True

    def can_sign_out(self, browser: Browser) -> bool:
        """A person's last browser cannot, as nothing else would lead to their games."""
        with suppress(StoreError):
            is_another = browser.person != browser.holder
            return is_another and stored.has_another_browser(self._store, *browser)
        return False

    def sign_out(self, browser: Browser) -> None:
        stored.sign_out(self._store, *browser)
        self._people.pop(browser.holder, None)

    def keep_only(self, browser: Browser) -> None:
        """Forget the owner's other browsers, and change the key that would let them back in."""
        self.key, self._opening = new_secret(), None
        stored.keep_one_owner(self._store, browser.holder)
        for holder, person in self._people.items():
            if person == OWNER and holder != browser.holder:
                self._people[holder] = stored.signed_out(holder)

    def _exchange(self, cookie: str, holder: str) -> None:
        """Give a new browser what its old cookie had. From then on the cookie is worth nothing."""
        store, person = self._store, stored.read_person(self._store, cookie)
        if stored.is_known(store.database, holder):  # any other port can plant a cookie
            return
        if person is not None and stored.is_known(store.database, cookie):
            stored.save_person(store, holder, person)
            stored.pass_seats_on(store, cookie, holder)
            stored.save_person(store, cookie, None)
