"""The code that runs inside a bot's own process. It only answers: the referee knows what is right.

It may be run by a student's own Python, 3.8 or later, where Noughts is not installed. So it imports
only the standard library, and its modules import each other by relative names.
"""
