"""Running other people's programs: their protocols, their processes and their `sandbox/`.

`starting` is the way in. `inside/` is the code that runs in a Python bot's own process.
"""
