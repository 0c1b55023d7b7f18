"""Other people's programs, working with the binary that BOARDROOM names."""

import json
import os
import shutil
import subprocess

import ataxx
import ataxx.uai
import chess
import chess.engine
import chess.pgn
import chess.variant
import pytest

BOARDROOM = os.path.abspath(os.environ["BOARDROOM"])


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BOARDROOM_HOME", str(tmp_path))


def last_state(*arguments, lines=()):
    run = subprocess.run(
        [BOARDROOM, *arguments, "--json"],
        input="\n".join(lines),
        capture_output=True,
        text=True,
        check=True,
    )
    return json.loads(run.stdout.splitlines()[-1])


def save_game(game, *options, undo):
    lines = ['name white Réti "R" [x] {y}', "unpause"]
    lines += [f"undo {undo}"] if undo else []
    players = ["--white", "1", "--black", "2", "--seed", "3", "--clock", "5+3"]
    return last_state("play", game, *players, *options, lines=[*lines, "save a.pgn"])


CHESS_STARTS = [
    [],
    ["--chess960", "123"],
    ["--position", "r3k2r/pp4pp/8/8/8/8/PP4PP/R3K2R b KQkq - 3 20"],
]


@pytest.mark.parametrize("undo", [0, 5])
@pytest.mark.parametrize(
    "start", [["antichess"], *(["chess", *start] for start in CHESS_STARTS)]
)
def test_python_chess_sees_a_save_as_it_stands(start, undo):
    state = save_game(*start, undo=undo)
    with open("a.pgn", encoding="utf-8") as file:
        game = chess.pgn.read_game(file)
    assert game is not None and game.errors == []
    assert [move.uci() for move in game.mainline_moves()] == state["history"]
    assert game.end().board().fen() == state["position"]
    assert game.end().clock() is not None
    assert (game.headers["Result"] == "*") == (undo > 0)


@pytest.mark.parametrize("undo", [0, 40])
@pytest.mark.parametrize("start", CHESS_STARTS)
def test_pgn_extract_replays_a_save_and_we_read_what_it_writes(start, undo):
    state = save_game("chess", *start, undo=undo)
    run = subprocess.run(
        ["pgn-extract", "-s", "-o", "b.pgn", "a.pgn"], capture_output=True, check=True
    )
    assert run.stderr == b""
    copy = last_state("open", "b.pgn")
    for field in ["history", "position", "result", "redo_count", "white"]:
        assert copy[field] == state[field]


@pytest.mark.parametrize(
    "board",
    [chess.Board(), chess.Board.from_chess960_pos(7), chess.variant.AntichessBoard()],
)
def test_the_python_chess_client_plays_a_whole_game(board):
    with chess.engine.SimpleEngine.popen_uci([BOARDROOM, "engine", "chess"]) as engine:
        engine.configure({"Hash": 2, "Threads": 2})
        lines = engine.analyse(board, chess.engine.Limit(depth=4), multipv=3)
        assert len({line["pv"][0] for line in lines}) == 3
        while not board.is_game_over(claim_draw=True):
            result = engine.play(board, chess.engine.Limit(nodes=1000), ponder=True)
            assert result.move is not None and board.is_legal(result.move)
            board.push(result.move)


def test_the_python_ataxx_client_plays_a_whole_game():
    engine, board = ataxx.uai.Engine([BOARDROOM, "engine", "ataxx"]), ataxx.Board()
    try:
        engine.uai()
        engine.uainewgame()
        engine.isready()
        while not board.gameover():
            engine.position(board.get_fen())
            move = ataxx.Move.from_san(engine.go(depth=2, maxwait=60)[0])
            assert board.is_legal(move)
            board.makemove(move)
    finally:
        engine.quit()
    assert engine.name.startswith("Boardroom")


@pytest.mark.parametrize(
    "game, protocol, program, options",
    [
        ("chess", "uci", "stockfish", []),
        ("chess", "uci", "stockfish", ["--chess960", "random"]),
        ("antichess", "uci", "fairy-stockfish", []),
        ("losers", "uci", "fairy-stockfish", []),
        ("reversi", "gtp", "gtp-rhino", []),
    ],
)
def test_an_outside_engine_plays_a_match(game, protocol, program, options):
    engine = f"{protocol}:{shutil.which(program)}"
    timing = ["--games", "2", "--move-time", "50ms", "--seed", "1"]
    result = last_state("match", game, engine, "random", *timing, *options)
    assert (result["wins"], result["forfeits"]) == (2, 0)
