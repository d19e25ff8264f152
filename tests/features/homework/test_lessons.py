"""A game becomes a lesson, and no solution teaches a blunder."""

from itertools import pairwise
from random import Random

import chess
import pytest

from bot.boards.safety import attacked_on
from bot.errors import UserError
from bot.puzzles import sets
from bot.puzzles.knight_play import knight_play
from bot.puzzles.own_positions import own_puzzles
from tests.support.chat import button_id, labels
from tests.support.quiz import DAY, admin_of, count

RUY_LOPEZ = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Na5"
LONGER = f"{RUY_LOPEZ} 10. Bc2 c5 11. d4 Qc7 12. Nbd2 Bd7 13. Nf1 Rfe8 14. Ng3 g6"
FORK = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 h6 5. Nxf7"
QUIET = "1. e4 e5 2. Nf3 d6"


def only(words):
    [puzzle] = own_puzzles(words, "normal", 20).puzzles
    return puzzle


def games(*moves):
    return "\n\n".join(f'[Event "Club night"]\n\n{game} *' for game in moves)


@pytest.mark.parametrize("words", ["b1 f5", "b1 f5 safe"])
def test_the_solution_keeps_the_knight_safe_on_its_way_to_an_outpost(words):
    puzzle = only(f"{words} pgn {RUY_LOPEZ}")
    assert puzzle.written(puzzle.route) == "b1 → a3 → c2 → e3 → f5"
    assert "f5 itself is attacked" in puzzle.remarks_on(puzzle.route)


async def test_the_solver_shows_the_safe_route_too(ann):
    assert "b1 → a3 → c2 → e3 → f5" in (await ann.say(f"!knight b1 f5 pgn {RUY_LOPEZ}")).text


@pytest.mark.parametrize(("words", "points"), [("b1 f5", 2), ("b1 f5 safe", 0)])
async def test_a_shortest_route_through_danger_scores_unless_safe_was_asked(admin, ann, services, words, points):
    set_id = button_id(await admin.say(f"!homework set {words} pgn {RUY_LOPEZ}"), "Start").partition(":")[2]
    await ann.send_id(f"hwguess:{set_id}:1:b1 a3 c4 e3 f5")
    assert (await sets.attempts(services.database.reader, int(set_id), 11))[1].points == points


def random_game(rng, plies):
    board = chess.Board()
    while len(board.move_stack) < plies and not board.is_game_over():
        moves = list(board.legal_moves)
        board.push(
            rng.choices(moves, [6 if board.piece_type_at(m.from_square) == chess.KNIGHT else 1 for m in moves])[0]
        )
    return board


def can_be_taken(board, square):
    """Pins are ignored, but a king cannot take a guarded knight."""
    attackers = board.attackers(not board.turn, square)
    return bool(attackers - board.kings or (attackers and not board.attackers(board.turn, square)))


@pytest.mark.parametrize(("bishop", "is_safe"), [("Bc4", True), ("Be2", False)])
def test_a_king_is_no_danger_to_a_guarded_knight(bishop, is_safe):
    puzzle = only(f"g5 f7 pgn 1. e4 e5 2. Nf3 Nc6 3. {bishop} Nf6 4. Ng5 h6")
    assert ("king" not in puzzle.remarks_on(puzzle.route)) == is_safe


def test_a_safe_shortest_route_is_shown_whenever_there_is_one():
    rng = Random(32)
    outcomes = set()
    for _ in range(120):
        board = random_game(rng, 30)
        knights = list(board.pieces(chess.KNIGHT, board.turn))
        words = " ".join(map(chess.square_name, [*knights[:1], rng.randrange(64)]))
        try:
            puzzle = only(f"{words} fen {board.fen()}")
        except UserError:
            continue
        board.remove_piece_at(puzzle.start)

        def is_safe(route, board=board):
            return not any(can_be_taken(board, square) for square in route[1:])

        has_one = any(map(is_safe, puzzle.routes_after([puzzle.start])))
        assert is_safe(puzzle.route) == has_one != bool(puzzle.remarks_on(puzzle.route))
        outcomes.add(has_one)
    assert outcomes == {True, False}


def test_every_question_from_a_game_is_on_its_position_and_can_be_played_as_in_the_game():
    rng = Random(7)
    kinds = set()
    for _ in range(15):
        for puzzle in knight_play(random_game(rng, 80), "normal"):
            board = chess.Board(f"{puzzle.layout.pieces} {'w' if puzzle.layout.side else 'b'}")
            assert board.piece_at(puzzle.start) == chess.Piece(chess.KNIGHT, board.turn)
            path = [puzzle.start, *(chess.parse_square(move.rstrip("+#")[-2:]) for move in puzzle.played.split(", "))]
            assert all(chess.BB_KNIGHT_ATTACKS[a] & chess.BB_SQUARES[b] for a, b in pairwise(path))
            assert not puzzle.wanted(path)
            assert puzzle.route == path or not attacked_on(puzzle.route[:-1], puzzle.layout) or puzzle.kind == "fork"
            kinds.add(puzzle.kind)
    assert "fork" in kinds
    assert len(kinds) > 1


def test_a_journey_and_the_fork_that_ends_it_are_both_found():
    found = own_puzzles(f"pgn {FORK}", "normal", 20).puzzles
    assert [(puzzle.kind == "fork", puzzle.played) for puzzle in found] == [
        (False, "2. Nf3, 4. Ng5, 5. Nxf7"),
        (True, "5. Nxf7"),
    ]


def test_a_fork_that_loses_the_knight_is_not_asked():
    found = own_puzzles(
        "pgn 1. e4 e5 2. Nf3 Nc6 3. Nxe5 h6 4. Nxf7 d6 5. a3 Ne5 6. Nc3 a6 7. Nd5", "normal", 20
    ).puzzles
    assert "fork" not in [puzzle.kind for puzzle in found]


async def test_a_coach_drops_a_question_and_posts_the_rest_once(admin, ann, services):
    preview = await admin.say(f"!homework set due friday <@&5> pgn {FORK}")
    assert preview.private
    assert not preview.role_id
    assert await count(services, "homework") == 0
    preview = await admin.press(preview, "Drop")
    post = await admin.press(preview, "Post 1 question")
    assert (post.role_id, post.private) == (5, False)
    assert (await admin.press(preview, "Post 1 question")).refusal
    assert await count(services, "homework") == 1
    assert "5. Nxf7" in (await ann.press(post, "Start", "1", "f7")).footer


async def test_a_preview_is_its_own_coachs_alone(admin, ann, services):
    door = await admin.but(heard_by_others=True).say(f"!homework set pgn {FORK}")
    assert not door.diagram
    preview = await admin.press(door, "See the preview")
    for stranger in ann, admin.but(user_id=98), admin_of(services, 2).but(user_id=admin.caller.user_id):
        assert (await stranger.press(door, "See the preview")).refusal
        for label in labels(preview):
            assert (await stranger.press(preview, label)).refusal


async def test_a_player_trains_on_their_own_game_in_a_dm(ann):
    alone = ann.but(server_id=None, server=None)
    assert (
        await alone.press(await alone.say(f"!homework set {LONGER}"), "Drop", "Keep", "Post 1 question", "Start")
    ).diagram


async def test_a_game_with_nothing_to_ask_says_so(admin):
    assert "nothing to ask" in (await admin.say(f"!homework set pgn {QUIET}")).text
    assert "nothing to ask: 1 and 3" in (await admin.say(f"!homework set {games(QUIET, FORK, QUIET)}")).text


def test_games_are_read_up_to_a_bound_and_a_spoilt_one_is_named():
    own = own_puzzles(games("1. e4 e4", *[QUIET] * 18, FORK, LONGER), "normal", 20)
    assert {puzzle.game for puzzle in own.puzzles} == {20}
    assert "first 20 of 21" in own.notes[0]
    assert "game 1" in own.notes[1]


@pytest.mark.parametrize("words", ["b1 f5 move 11; f6 f4 move 13 pgn {}", "b1 f5 move 11 pgn {}; f6 f4 move 13"])
def test_one_game_serves_several_questions(words):
    first, second = own_puzzles(words.format(LONGER), "normal", 20).puzzles
    assert first == only(f"b1 f5 move 11 pgn {LONGER}")
    assert second == only(f"f6 f4 move 13 pgn {LONGER}")


@pytest.mark.parametrize("words", [f"e2 f5 pgn {RUY_LOPEZ}", "a3 f5 fen start", "preview 3 easy", "a1 h8 preview"])
async def test_an_empty_start_square_or_the_word_gives_the_preview(admin, services, words):
    reply = await admin.say(f"!homework set {words}")
    assert ("no knight on" in reply.text) != ("preview" in words)
    assert "Drop" in labels(reply)
    assert await count(services, "homework") == 0


async def test_a_worksheet_takes_a_game(admin):
    assert "2 puzzles" in (await admin.say(f"!worksheet pgn {FORK}")).text


async def test_a_preview_needs_the_coachs_role_to_the_end(admin):
    preview = await admin.say(f"!homework set pgn {FORK}")
    assert (await admin.but(manages_server=False).press(preview, "Post 2 questions")).refusal


async def test_a_preview_is_not_posted_empty_or_past_its_due_date(admin, clock):
    preview = await admin.say(f"!homework set due tomorrow pgn {FORK}")
    emptied = await admin.press(preview, "Drop", "Drop")
    assert (await admin.press(preview, "Post 2 questions")).refusal
    clock.now += 3 * DAY
    assert (await admin.press(emptied, "Keep", "Post 1 question")).refusal


@pytest.mark.slow
async def test_long_games_give_a_bounded_preview_and_a_set_of_at_most_twenty(admin):
    rng = Random(3)
    text = games(*(chess.Board().variation_san(random_game(rng, 120).move_stack) for _ in range(20)))
    preview = await admin.say(f"!homework set {text}")
    assert preview.title.endswith("of 60")
    set_id = button_id(preview, "Post 20 questions").partition(":")[2]
    assert (await admin.send_id(f"hwkeep:{set_id}:21")).refusal
