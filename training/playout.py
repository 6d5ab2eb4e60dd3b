"""The teacher plays games to their very end, many at once."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fates import TERRITORY, settle
from goban import EMPTY, NOWHERE, STEPS, Grid, Points, liberties_after
from positions import Positions, after
from teacher import Floats, Teacher

# The teacher has seen few games with a larger komi.
LARGEST_KOMI = 90


@njit(cache=True)
def neutral_point(board: Grid, ownership: Grid, color: int, order: NDArray[np.intp]) -> int:
    """The first point outside all territory where `color` can play without going into atari."""
    fates = settle(board, ownership)
    for point in order:
        if board[point] == EMPTY and abs(fates[point]) != TERRITORY:
            is_beside_opponent = False
            for step in STEPS:
                is_beside_opponent |= board[point + step] == -color
            if is_beside_opponent and liberties_after(board, point, color) > 1:
                return int(point)
    return NOWHERE


@njit(cache=True)
def choose(boards: Grid, ownerships: Grid, colors: Grid, kos: Points, logits: Floats) -> Points:
    """The teacher's choices, but no idle threat in settled territory and no early pass."""
    points = np.zeros(len(boards), np.int16)
    for index, board in enumerate(boards):
        color, ownership = colors[index], ownerships[index]
        wishes = logits[index] - 100 * (ownership * color < -85)
        point = int(np.argmax(wishes))
        while point != NOWHERE and liberties_after(board, point, color) == 0:
            wishes[point] = -np.inf
            point = int(np.argmax(wishes))
        if point == NOWHERE:
            order = np.argsort(-wishes)
            points[index] = neutral_point(board, ownership, color, order[order != kos[index]])
        else:
            points[index] = point
    return points


def play_out(
    teacher: Teacher, starts: Positions, leads: Floats, heats: Floats, adapts: bool, longest: int
) -> list[Positions]:
    """Each line up to its second pass, or up to `longest` moves.

    The komi makes Black's `leads` a draw, since a drawn game makes the teacher fight for every
    point. If it `adapts`, the komi follows the lead. `heats` loosen the choice of moves.
    """
    positions, komi, games = starts.copy(), leads.copy(), np.arange(len(starts))
    steps: list[Positions] = []
    owners = []
    while len(games) > 0 and len(steps) < longest:
        logits = teacher.judge(positions, np.round(komi).clip(-LARGEST_KOMI, LARGEST_KOMI))
        steps.append(positions)
        owners.append(games)
        # Loose play fades as the board is settled, so that the last moves are sound.
        unsettled = ((abs(positions["ownership"]) < 60) & (positions["board"] == EMPTY)).sum(1)
        heat = heats[games] * np.clip(unsettled / 25, 0.25, 1).astype(np.float32)
        noise = -np.log(teacher.random.standard_exponential(logits.shape, np.float32) + 1e-20)
        boards, ownerships = positions["board"].copy(), positions["ownership"].copy()
        colors, kos = positions["to_play"].copy(), positions["ko"].copy()
        points = choose(boards, ownerships, colors, kos, logits + heat[:, None] * noise)
        has_passed = (positions["recent"][:, 0] == NOWHERE) & (positions["known"] > 0)
        goes_on = ~has_passed | (points != NOWHERE)
        komi = ((komi + positions["lead"]) / 2 if adapts else komi)[goes_on]
        positions, games = after(positions[goes_on], points[goes_on]), games[goes_on]
    by_game = np.concatenate(owners)
    ordered = np.concatenate(steps)[np.argsort(by_game, kind="stable")]
    return np.split(ordered, np.cumsum(np.bincount(by_game))[:-1])


def is_complete(line: Positions) -> bool:
    return bool(line["recent"][-1, 0] == NOWHERE and line["known"][-1] > 0)
