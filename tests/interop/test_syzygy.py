"""Our reading of Syzygy tables against python-chess's."""

import json
import os
import pathlib
import random
import subprocess

import chess
import chess.syzygy
import pytest

BOARDROOM = os.path.abspath(os.environ["BOARDROOM"])
SHARED = pathlib.Path(__file__).parents[3] / "shared/data/syzygy"
TABLES = pathlib.Path(os.environ.get("BOARDROOM_SYZYGY", SHARED))


def position_with(name, rng):
    while True:
        board = chess.Board(None)
        letters = name.split("v")[0] + name.split("v")[1].lower()
        for letter, square in zip(letters, rng.sample(chess.SQUARES, len(letters))):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.choice(chess.COLORS)
        if board.is_valid() and not board.is_game_over():
            return board.mirror() if rng.random() < 0.5 else board


def expected(tables, board, move):
    """The result and the distance to zeroing of a move, for its mover."""
    after = board.copy()
    after.push(move)
    wdl = -tables.probe_wdl(after)
    if after.is_checkmate() or board.is_zeroing(move):
        dtz = {2: 1, 1: 101, 0: 0, -1: -101, -2: -1}[wdl]
    else:
        dtz = -tables.probe_dtz(after)
        dtz += (dtz > 0) - (dtz < 0)
    return ("draw" if not 0 < abs(dtz) <= 100 else "win" if dtz > 0 else "loss", dtz)


@pytest.mark.skipif(not TABLES.is_dir(), reason="there are no tables")
def test_every_move_has_the_result_that_python_chess_finds(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDROOM_HOME", str(tmp_path))
    rng, moves = random.Random(1), 0
    names = sorted(path.stem for path in TABLES.glob("*.rtbz"))
    with chess.syzygy.open_tablebase(str(TABLES)) as tables:
        for name in [name for name in names if name not in ("KBvK", "KNvK")] * 6:
            board = position_with(name, rng)
            options = ["--depth", "1", "--lines", "99", "--syzygy", str(TABLES)]
            command = ["analyse", "chess", "--json", "--position", board.fen()]
            output = subprocess.check_output([BOARDROOM, *command, *options])
            lines = [json.loads(line) for line in output.splitlines()]
            ours = {line["move"]: (line["result"], line["dtz"]) for line in lines}
            theirs = {it.uci(): expected(tables, board, it) for it in board.legal_moves}
            assert ours == theirs, board.fen()
            moves += len(ours)
    assert moves > 1000
