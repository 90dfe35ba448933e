"""The page with no server: the same Python, run by Pyodide in a worker of the player's browser.

`carrier` does what `web` does for a socket. `checker` checks a bot. `build` writes the folder.
"""
