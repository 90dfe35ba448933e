"""The script that a bot's Python is given: start.py SETTINGS, which are JSON.

It imports this folder under a name that no student's module will have.
"""

import json
import os
import sys
from importlib import import_module
from types import ModuleType

if __name__ == "__main__":
    here = os.path.dirname(__file__)  # noqa: PTH120
    sys.path[:] = [folder for folder in sys.path if folder != here]
    package = sys.modules["noughts_host"] = ModuleType("noughts_host")
    package.__path__ = [here]
    import_module("noughts_host.server").serve(json.loads(sys.argv[1]))
