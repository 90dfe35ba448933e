"""Judgement, for where proof is out of reach. Nothing here is ever called proven."""
