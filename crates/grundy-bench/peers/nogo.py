"""Impartial NoGo, cell by cell, as a user would write it: prints the nimber of HEIGHT by WIDTH."""

import sys
from functools import cache

from memoised import mex

HEIGHT, WIDTH = int(sys.argv[1]), int(sys.argv[2])
NEIGHBOURS = [
    [
        r * WIDTH + c
        for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        if 0 <= r < HEIGHT and 0 <= c < WIDTH
    ]
    for row in range(HEIGHT)
    for column in range(WIDTH)
]


def breathes(board: str) -> bool:
    """Whether every group of stones has an empty neighbour."""
    seen: set[int] = set()
    for start, stone in enumerate(board):
        if stone == "." or start in seen:
            continue
        group, is_free = [start], False
        seen.add(start)
        for cell in group:
            for near in NEIGHBOURS[cell]:
                if board[near] == ".":
                    is_free = True
                elif board[near] == stone and near not in seen:
                    seen.add(near)
                    group.append(near)
        if not is_free:
            return False
    return True


@cache
def nimber(board: str) -> int:
    """Put a stone of either colour on an empty cell."""
    empty = [cell for cell, held in enumerate(board) if held == "."]
    boards = [board[:cell] + stone + board[cell + 1 :] for cell in empty for stone in "xo"]
    return mex({nimber(after) for after in boards if breathes(after)})


print(nimber("." * (HEIGHT * WIDTH)))
