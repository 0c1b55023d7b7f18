"""Our Kriegspiel referee against the Python package `kriegspiel`, try by try.

REFEREE_GAMES sets how many random games are played under each rule set.
"""

import json
import os
import random
import subprocess

import chess
import pytest
from kriegspiel.game import KriegspielGame
from kriegspiel.move import KriegspielMove, QuestionAnnouncement

BOARDROOM = os.path.abspath(os.environ["BOARDROOM"])
GAMES = int(os.environ.get("REFEREE_GAMES", "3"))
RULE_SETS = ["wild16", "cincinnati", "rand", "berkeley", "berkeley-any", "english"]
MAX_TRIES = 300
CHECKS = {
    "CHECK_KNIGHT": "by a knight",
    "CHECK_LONG_DIAGONAL": "on the long diagonal",
    "CHECK_SHORT_DIAGONAL": "on the short diagonal",
    "CHECK_RANK": "on the rank",
    "CHECK_FILE": "on the file",
}
VERDICTS = {"ILLEGAL_MOVE": "Illegal move", "HAS_ANY": "Any? Try", "NO_ANY": "Any? No"}


def words_for(answer, mover, other):
    """The package's answer in our words, up to any call that ends the game."""
    if not answer.move_done:
        return [VERDICTS[answer.main_announcement.name]]
    words = ["Legal move"]
    if answer.capture_at_square is not None:
        kind = answer.captured_piece_announcement
        what = f"{kind.name.title()} gone" if kind else "Capture"
        what += " en passant" if answer.en_passant_announced else ""
        words.append(f"{what} on {chess.square_name(answer.capture_at_square)}")
    if answer.promotion_announced:
        words.append(f"{mover} promotes")
    special = answer.special_announcement
    if special.name.startswith(("DRAW", "CHECKMATE", "STALEMATE")):
        return words
    double = special.name == "CHECK_DOUBLE"
    checks = [
        it.name for it in ([answer.check_1, answer.check_2] if double else [special])
    ]
    for name, text in CHECKS.items():
        words += [f"{other} is in check {text}"] * checks.count(name)
    return [*words, f"{other} to move{pawn_words(answer)}"]


def pawn_words(answer):
    if answer.next_turn_has_pawn_capture:
        return " with possible pawn capture(s)"
    if count := answer.next_turn_pawn_tries:
        return f" with {count} pawn {'try' if count == 1 else 'tries'}"
    if squares := answer.next_turn_pawn_try_squares:
        return " with pawn tries from " + ", ".join(
            sorted(map(chess.square_name, squares))
        )
    return ""


def text_of(question):
    is_move = question.question_type == QuestionAnnouncement.COMMON
    return question.chess_move.uci() if is_move else "any"


def leaked_tries(rules, board):
    """The package offers an en passant capture even when its own calls have ruled it out.

    That tells a player of the double step, so our referee does not.
    """
    if rules not in ("wild16", "cincinnati", "rand") or board.ep_square is None:
        return set()
    captures = board.generate_legal_captures(board.pawns)
    capturers = {move.from_square for move in captures}
    return {
        move.uci()
        for move in board.generate_pseudo_legal_ep()
        if (move.from_square not in capturers if rules == "rand" else not capturers)
    }


def referee_one_game(rules, seed):
    """Random tries, each with the tries that were possible and the words that followed."""
    rng, game = random.Random(seed), KriegspielGame(ruleset=rules.replace("-", "_"))
    log: list[tuple] = []
    refused: set[str] = set()
    board = chess.Board()
    while not game.game_over and len(log) < MAX_TRIES:
        mover, other = ("White", "Black") if game.turn else ("Black", "White")
        # Under the English rules the package forgets what it has refused this turn.
        offered = {text_of(it) for it in game.possible_to_ask}
        possible = sorted(offered - refused - leaked_tries(rules, board))
        text = rng.choice(possible)
        if text == "any":
            question = KriegspielMove(QuestionAnnouncement.ASK_ANY)
        else:
            question = KriegspielMove(
                QuestionAnnouncement.COMMON, chess.Move.from_uci(text)
            )
        answer = game.ask_for(question)
        if answer.move_done:
            board.push(question.chess_move)
        refused = set() if answer.move_done else refused | {text}
        moves = [it for it in possible if it != "any"]
        log.append((text, mover.lower(), moves, words_for(answer, mover, other)))
    return log, answer.special_announcement.name if game.game_over else None


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_games_agree(rules):
    for seed in range(GAMES):
        log, ending = referee_one_game(rules, seed)
        run = subprocess.run(
            [
                BOARDROOM,
                "play",
                "kriegspiel",
                "--black",
                "human",
                "--rules",
                rules,
                "--json",
            ],
            input="\n".join(text for text, *_ in log),
            env={"BOARDROOM_HOME": os.devnull},
            capture_output=True,
            text=True,
            check=True,
        )
        states = [json.loads(line) for line in run.stdout.splitlines()]
        for (text, side, moves, words), before, after in zip(log, states, states[1:]):
            assert before["moves"] == moves, (seed, text)
            heard = after["heard"][side]
            if after["reason"] in ("fifty-move rule", "threefold repetition"):
                # The package has neither rule.
                assert rules == "wild16" and heard[:-1] == words[:-1]
                break
            assert (heard[: len(words)] if after["result"] else heard) == words, (
                seed,
                text,
            )
        else:
            winners = {"WHITE_WINS": "white", "BLACK_WINS": "black"}
            assert states[-1]["result"] == (
                ending and winners.get(ending[-10:], "draw")
            )
