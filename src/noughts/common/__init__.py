"""What every other folder needs, and none owns: errors, the safe showing of text, and the time."""
