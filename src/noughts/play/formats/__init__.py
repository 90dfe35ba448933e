"""Games as other programs keep them, and as people paste them. `files` is the way in and out."""
