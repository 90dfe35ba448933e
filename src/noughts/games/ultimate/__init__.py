"""Ultimate: nine small boards, where each move sends the other side to one of them."""
