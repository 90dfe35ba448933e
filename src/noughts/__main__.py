"""`python -m noughts`."""

import sys

from noughts.screens.cli import main

sys.exit(main())
