"""Who wins when a given player starts."""

import pickle
from collections.abc import Hashable, Iterator

import grundy
import pytest

Cells = frozenset[tuple[int, int]]


@grundy.game(partizan=True)
def dominoes(free: Cells) -> Iterator[Hashable]:
    for row, column in sorted(free):
        for side, other in ((grundy.left, (row + 1, column)), (grundy.right, (row, column + 1))):
            if other in free:
                yield side(free - {(row, column), other})


@pytest.mark.parametrize("misere", [False, True])
def test_a_function_has_the_winners_of_the_built_in_game(misere: bool) -> None:
    board = dominoes(frozenset((row, column) for row in range(3) for column in range(5)))
    whole = grundy.solve("domineering(3x5)", misere=misere, max_moves=0)
    left = grundy.solve_for(board, "left", misere=misere, threads=2)
    right = grundy.solve_for(board, "right", misere=misere, threads=2)
    assert (left.left_first, right.right_first) == (whole.left_first, whole.right_first)
    assert (left.right_first, right.left_first, left.outcome) == (None, None, None)


def test_a_start_has_a_move_and_can_be_pickled() -> None:
    start = grundy.solve_for("domineering(7x7)", "left")
    (move,) = start.winning_moves
    assert move.to is not None
    assert grundy.solve_for(move.to, "right").right_first == "loss"
    assert str(pickle.loads(pickle.dumps(start))).startswith("Left wins by starting")
    assert grundy.solve_for("nim(1,2)", "right").outcome == "N"


def test_a_starter_is_left_or_right() -> None:
    with pytest.raises(grundy.InputError, match="starter"):
        grundy.solve_for("domineering(2x2)", "up")
