"""What is kept between runs, in one SQLite file. docs/saved-games.md describes the format."""
