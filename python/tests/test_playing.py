"""Games against the computer."""

import io
import pickle
import random
import resource
from collections import Counter
from pathlib import Path

import grundy
import pytest
from sample_games import halve, pins


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_the_computer_wins_what_can_be_won(seed: int, misere: bool) -> None:
    rng = random.Random(seed)
    start = halve(rng.randrange(2, 12)) + pins(rng.randrange(6)) + grundy.nim(rng.randrange(4))
    side = "first" if grundy.solve(start, misere=misere).outcome == "N" else "second"
    match = grundy.play(start, computer=side, misere=misere)  # type: ignore[arg-type]
    while match.winner is None:
        option = rng.choice(grundy.moves(match.position))
        length = len(match.turns)
        match.play([option, option.move, option.position][length % 3])  # type: ignore[arg-type]
        assert Counter(match.turns[length].position.parts) == Counter(option.position.parts)
    assert match.winner == side
    assert match.turning_points() == []


def test_labels_hints_and_undo() -> None:
    take = grundy.game(lambda n: [grundy.move(n - k, f"take {k}") for k in (1, 2) if k <= n])
    match = grundy.play(take(7))
    assert match.hint() == "take 1"
    with pytest.raises(grundy.InputError, match="not one of the moves"):
        match.play("take 3")
    reply = match.play("take 2")
    assert reply is not None
    assert (reply.move, reply.position, match.position) == ("take 2", take(3), take(3))
    [point] = match.turning_points()
    assert (point.turn, point.winner_after, point.better) == (0, "second", "take 1")
    assert match.undo()
    assert (match.position, match.undo()) == (take(7), False)


def test_saving_and_pickling_keep_the_game(tmp_path: Path, root: Path) -> None:
    rules = grundy.Rules("step(n) -> step(n - k) for k in 1..3")
    match = grundy.play(rules.step(30) + grundy.nim(9), level="random", seed=2**64 - 1)
    match.play(match.hint())
    match.save(tmp_path / "game.json")
    copies = [grundy.Match.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(match))]
    move = match.hint()
    match.play(move)
    for copy in copies:
        copy.play(move)
        assert copy.turns == match.turns
    assert grundy.Match.load(root / "crates/grundy/tests/data/saved-game-v1.json").turns
    with pytest.raises(grundy.InputError, match="not a saved game"):
        grundy.Match.load(root / "README.md")
    with pytest.raises(grundy.UnsupportedError, match="pickle"):
        grundy.play(halve(5)).save(tmp_path / "function.json")


def test_the_prompt(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\ntake 9\ntake 1\nundo\ntake 3\n"))
    match = grundy.play("nim(3)")
    match.interact()
    shown = capsys.readouterr().out
    assert "Try: take 3" in shown
    assert match.winner == "second"
    assert shown.endswith("The computer won.\n")


def test_bad_terms_are_named() -> None:
    with pytest.raises(grundy.InputError, match="`level` is wrong: .* one of random"):
        grundy.play("nim(3)", level="expert")  # type: ignore[arg-type]


def test_a_failed_save_leaves_the_old_file(tmp_path: Path) -> None:
    file, match = tmp_path / "game.json", grundy.play(grundy.nim(3, 4, 5))
    file.write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8, limits[1]))
    try:
        with pytest.raises(OSError, match=r"game\.json"):
            match.save(file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (file.read_text(), list(tmp_path.iterdir())) == ("old", [file])
    with pytest.raises(FileNotFoundError):
        match.save(tmp_path / "missing" / "game.json")


def test_a_game_with_endings_may_be_drawn(tmp_path: Path) -> None:
    start = 'tictactoe("xox|xo.|o..")'
    solution = grundy.solve(start)
    assert (solution.outcome, solution.left_first, solution.right_first) == ("D", "draw", "win")
    match = grundy.play(start)
    match.play("row 3, column 2")
    assert [match.is_over, match.winner] == [False, None]
    match.play(match.hint())
    match.save(tmp_path / "drawn.json")
    for game in (match, grundy.Match.load(tmp_path / "drawn.json")):
        assert (game.is_over, game.winner, game.turning_points()) == (True, None, [])
        assert repr(game).endswith("It is a draw.")
