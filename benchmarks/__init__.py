"""Speed, memory and strength, each measured beside a peer in the same run."""
