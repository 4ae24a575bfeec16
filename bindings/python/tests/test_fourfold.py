"""The installed package, as people who train agents use it."""

import doctest
import json
import multiprocessing
import pickle
import random
import signal
import subprocess
import sys
import threading
import xml.etree.ElementTree
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import fourfold
import numpy as np
import pyspiel
import pytest
from fourfold import ILLEGAL, Opponent, Position, Solver
from pettingzoo.classic import connect_four_v3

SOLVER = Solver()


def random_game(seed: int, size: str = "7x6") -> list[Position]:
    """Every position of it, the last one too."""
    chance, positions = random.Random(seed), [Position(size=size)]
    while not positions[-1].is_over:
        positions.append(positions[-1].play(chance.choice(positions[-1].legal_moves)))
    return positions


def test_the_manuals_examples_run() -> None:
    manual = (Path(__file__).parents[3] / "docs/bindings.md").read_text(encoding="utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(manual, {}, "manual", None, 0))
    assert results.failed == 0 and results.attempted > 10


def test_every_form_gives_the_same_scores_alone_and_in_a_batch() -> None:
    positions = [position for seed in range(4) for position in random_game(seed)]
    expected = np.array([SOLVER.analyze(str(position)) for position in positions])
    forms: list[Any] = [
        lambda p: p,
        str,
        lambda p: p.moves,
        lambda p: p.board,
        lambda p: p.board.tolist(),
        lambda p: p.board.ravel().astype(np.float32),
        lambda p: p.board[::-1].T,
        lambda p: np.where(p.board == p.player, 1, -np.sign(p.board)),
        lambda p: p.planes.astype(bool),
        lambda p: {"board": p.board.ravel().tolist(), "mark": p.player, "step": 3},
        lambda p: SimpleNamespace(observation=p.planes),
    ]
    for form in forms:
        batch = [form(position) for position in positions]
        assert np.array_equal([SOLVER.analyze(one) for one in batch], expected)
        assert np.array_equal(SOLVER.analyze(batch), expected)
        if isinstance(batch[0], np.ndarray):
            for length in (0, 1, 2, 3, 6, 7, len(batch)):
                assert np.array_equal(SOLVER.analyze(np.stack(batch)[3:][:length]), expected[3:][:length])
    assert expected.dtype == np.int8


def test_pettingzoo_agrees_with_the_labels() -> None:
    environment = connect_four_v3.env()
    environment.reset(seed=0)
    rewards = {}
    for agent in environment.agent_iter():
        observation, rewards[agent], is_over, _, _ = environment.last()
        if is_over:
            environment.step(None)
            continue
        value, mask = SOLVER.label(observation, optimal="fastest")
        assert np.array_equal(SOLVER.analyze(observation) != ILLEGAL, observation["action_mask"] == 1)
        assert value == (1 if agent == "player_0" else -1)
        environment.step(int(mask.argmax()))
    assert rewards == {"player_0": 1, "player_1": -1}


@pytest.mark.parametrize(("columns", "rows"), [(7, 6), (5, 4), (5, 5)])
def test_openspiel_in_each_of_its_forms(columns: int, rows: int) -> None:
    game, solver = (
        pyspiel.load_game("connect_four", {"columns": columns, "rows": rows}),
        Solver(size=f"{columns}x{rows}"),
    )
    state = game.new_initial_state()
    for position in random_game(1, f"{columns}x{rows}")[1:]:
        state.apply_action(position.moves[-1])
        tensor = state.observation_tensor(0)
        forms = [state, state.history(), tensor, np.reshape(tensor, (3, rows, columns)), state.to_json()]
        assert [solver.solve(form) for form in forms] == [solver.solve(position)] * len(forms)
        assert (state.is_terminal(), state.legal_actions()) == (position.is_over, position.legal_moves)


def test_labels_follow_from_the_scores_and_a_finished_game_has_a_value() -> None:
    positions = [position for seed in range(20) for position in random_game(seed)[:-1]]
    scores = SOLVER.analyze(positions)
    values, masks = SOLVER.label(positions, optimal="fastest")
    assert np.array_equal(values, scores.max(axis=1)) and np.array_equal(masks, scores == values[:, None])
    outcomes, masks = SOLVER.label(positions)
    assert np.array_equal(outcomes, np.sign(values))
    assert np.array_equal(masks, (np.sign(scores) == outcomes[:, None]) & (scores != ILLEGAL))
    value, mask = SOLVER.label("abababa")
    assert (SOLVER.solve("abababa"), value, bool(mask.any()), Opponent(3).act("abababa")) == (-18, -1, False, -1)


def test_what_could_be_misread_is_refused() -> None:
    early, later = (Position(moves).planes.transpose(2, 0, 1) for moves in ("de", "ddcedfccb"))
    assert (SOLVER.solve(later), Solver(form="planes").solve(early), len(Solver(form="rows").solve([]))) == (-3, 2, 0)
    assert Solver(form="rows").solve([Position("de")]).tolist() == [2]
    for position in (early, "4 4 3", pyspiel.load_game("connect_four", {"x_in_row": 5}).new_initial_state()):
        with pytest.raises(ValueError):
            SOLVER.solve(position)
    with pytest.raises(ValueError, match="in what order"):
        fourfold.review(Position("ddc").board)
    with pytest.raises(TypeError, match="one game"):
        fourfold.review(["dd", "de"])


def test_a_bad_row_is_named() -> None:
    boards = np.zeros((5000, 6, 7))
    boards[4500, 0, 0] = 1
    for batch, cause in [
        (boards, "row 4500: the piece on a6 is floating"),
        (boards / 2, "row 4500: it holds a value that is not a whole number"),
        (["44", "4444444"], "row 1: move 7: column d is full"),
        ([[3], [3, 7]], "row 1: move 2: there is no column 7"),
        ([Position(), Position(size="8x7")], "row 1: .*8x7"),
    ]:
        with pytest.raises(ValueError, match=cause):
            SOLVER.solve(batch)
    with pytest.raises(TypeError, match="row 1: a NoneType"):
        SOLVER.solve(["44", None])
    with pytest.raises(ValueError, match="no level"):
        Opponent("master")


def test_a_time_limit_ends_a_call_and_other_threads_run_meanwhile() -> None:
    solver, ticks, done = Solver(size="9x9"), [], threading.Event()

    def tick() -> None:
        while not done.wait(0.001):
            ticks.append(1)

    threading.Thread(target=tick).start()
    try:
        with pytest.raises(TimeoutError):
            solver.solve("-", time_limit=0.3)
        with pytest.raises(TimeoutError, match="row 0"):
            solver.solve(["-", "ababab"], time_limit=0.3)
    finally:
        done.set()
    assert len(ticks) > 5 and solver.solve("ababab") == 38


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize(
    "call", ["solver.solve('-')", "solver.label(['-'] * 3)", "fourfold.evaluate(len, 10**9, observation='board')"]
)
def test_ctrl_c_stops_a_call(call: str) -> None:
    # A background job starts with this signal ignored.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    setup = f"{listen}; import fourfold, threading; solver = fourfold.Solver(size='9x9')"
    code = f"{setup}; threading.Timer(0.3, lambda: print(flush=True)).start(); {call}"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout is not None
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]


def solve_in_worker(moves: str) -> int:
    return SOLVER.solve(moves)


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_it_survives_pickling_and_forking() -> None:
    opponent, position = Opponent(2, seed=1, size="6x5"), Position("cd", "6x5")
    copies = pickle.loads(pickle.dumps((opponent, position, Solver(size="6x5"))))
    assert [copies[0].act(position) for _ in range(20)] == [opponent.act(position) for _ in range(20)]
    assert copies[1] == position and len(copies[2].analyze(position)) == 6
    expected = SOLVER.solve(["ddddddcccbbe", "4455"]).tolist()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(solve_in_worker, ["ddddddcccbbe", "4455"]) == expected


def test_a_position_draws_itself_and_a_review_has_every_move() -> None:
    position = Position([0, 1, 0, 1, 0, 1, 0])
    assert (position.winner, position.is_over) == (1, True)
    assert len(xml.etree.ElementTree.fromstring(position._repr_svg_()).findall("{*}path")) == 3
    review = fourfold.review(position)
    assert [entry["column"] for entry in review] == position.moves and review[5]["cause"]["kind"] == "missed-block"
    assert json.dumps(fourfold.review(Position("ee", "9x9"), time_limit=0.1)).count('"verdict": null') == 2


def test_an_evaluation_finds_a_rungs_rating_and_does_not_flatter_a_lost_agent() -> None:
    weak, strong = (fourfold.evaluate(Opponent(rung, seed=0), games=60, seed=0) for rung in (2, 6))
    assert weak.elo and strong.elo and weak.interval[1] and strong.interval[0]
    assert weak.elo < weak.interval[1] < strong.interval[0] < strong.elo and weak.distinct_games > 50
    lost = fourfold.evaluate(Opponent("random", seed=0), games=20, opponent="perfect", openings=0, seed=0)
    assert (lost.elo, lost.interval[0], lost.first.losses, lost.second.losses) == (None, None, 10, 10)
    assert lost.error_rate is not None and lost.error_rate > 0.5


def test_an_illegal_move_forfeits_and_a_policys_own_error_is_raised() -> None:
    assert fourfold.evaluate(lambda _: 7, games=4).forfeits == 4
    kaggle = fourfold.evaluate(lambda seen, setup: seen.board[: setup.columns].index(0), 4, observation="kaggle")
    assert kaggle.forfeits == 0
    with pytest.raises(KeyError):
        fourfold.evaluate(lambda observation: observation["no such key"], observation="pettingzoo")


def test_what_only_looks_like_a_position_is_refused() -> None:
    environment = connect_four_v3.env()
    environment.reset(seed=0)
    for column in (3, 0, 2, 0):
        environment.step(column)
    with pytest.raises(ValueError, match="agent that waits"):
        SOLVER.solve(environment.observe("player_1"))
    board = Position("ddce", "6x7").board
    board[-1, 0] = 3
    with pytest.raises(ValueError):
        Solver(size="6x7").solve(board)
    with pytest.raises(ValueError, match="board"):
        SOLVER.review(Position(Position("ddcedfccb").board).play(0))


def test_a_review_keeps_a_links_colours_and_swap() -> None:
    link = "http://localhost/#game=four-in-a-row&moves=dadadad&first=yellow"
    assert "Yellow's threat" in SOLVER.review(link)[5]["comment"]
    assert [entry["column"] for entry in SOLVER.review(link + "&swap=taken")] == [0, 3, 0, 3, 0, 3]
