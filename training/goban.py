"""A compiled Go board for labelling: a flat array with a border, STRIDE points a row."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Grid = NDArray[np.int8]
Points = NDArray[np.int16]

SIDE = 19
POINTS = SIDE * SIDE
STRIDE = SIDE + 2
CELLS = STRIDE * STRIDE
BLACK, WHITE, EMPTY, EDGE = 1, -1, 0, 2
STEPS = (-STRIDE, -1, 1, STRIDE)
# Cell 0 is on the border, so it can stand for a pass and for "no ko".
NOWHERE = 0
LADDER_NODES = 300


def empty_board(width: int, height: int) -> Grid:
    board = np.full((STRIDE, STRIDE), EDGE, np.int8)
    board[1 : height + 1, 1 : width + 1] = EMPTY
    return board.reshape(-1)


def size_of_board(board: Grid) -> tuple[int, int]:
    is_on_board = board.reshape(STRIDE, STRIDE) != EDGE
    return int(is_on_board[1].sum()), int(is_on_board[:, 1].sum())


def without_border(cells: Grid) -> Grid:
    """Rows of CELLS as rows of POINTS."""
    return cells.reshape(-1, STRIDE, STRIDE)[:, 1:-1, 1:-1].reshape(-1, POINTS)


@njit(cache=True)
def flood(board: Grid, start: int) -> tuple[Points, Points]:
    """The connected points that hold what `start` holds, and the empty points beside them."""
    seen = np.zeros(CELLS, np.bool_)
    members = np.empty(CELLS, np.int16)
    liberties = np.empty(CELLS, np.int16)
    members[0], seen[start] = start, True
    done, count, free = 0, 1, 0
    while done < count:
        point = members[done]
        done += 1
        for step in STEPS:
            near = point + step
            if seen[near]:
                continue
            seen[near] = True
            if board[near] == board[start]:
                members[count] = near
                count += 1
            elif board[near] == EMPTY:
                liberties[free] = near
                free += 1
    return members[:count], liberties[:free]


@njit(cache=True)
def play(board: Grid, point: int, color: int) -> tuple[int, int]:
    """Plays in place. Returns the stones taken (-1 for a refused suicide) and the ko point."""
    board[point] = color
    taken, last = 0, NOWHERE
    for step in STEPS:
        if board[point + step] == -color:
            stones, liberties = flood(board, point + step)
            if len(liberties) == 0:
                board[stones] = EMPTY
                taken += len(stones)
                last = point + step
    stones, liberties = flood(board, point)
    if len(liberties) == 0:
        board[point] = EMPTY
        return -1, NOWHERE
    return taken, last if taken == 1 and len(stones) == 1 and len(liberties) == 1 else NOWHERE


@njit(cache=True)
def liberties_after(board: Grid, point: int, color: int) -> int:
    trial = board.copy()
    return 0 if play(trial, point, color)[0] < 0 else len(flood(trial, point)[1])


@njit("boolean(int8[::1], int64, boolean, int64[::1])", cache=False)
def laddered(board: Grid, stone: int, defender_moves: bool, budget: NDArray[np.int64]) -> bool:
    """Whether a run of ataris captures the chain at `stone`. A ko counts as an escape."""
    budget[0] -= 1
    color = board[stone]
    stones, liberties = flood(board, stone)
    if budget[0] < 0 or len(liberties) > (1 if defender_moves else 2):
        return False
    if not defender_moves and len(liberties) == 1:
        return True
    tries = [int(point) for point in liberties]
    if defender_moves:
        for member in stones:
            for step in STEPS:
                if board[member + step] == -color:
                    around = flood(board, member + step)[1]
                    if len(around) == 1 and around[0] not in tries:
                        tries.append(int(around[0]))
    for point in tries:
        trial = board.copy()
        taken, ko = play(trial, point, color if defender_moves else -color)
        if taken < 0:
            continue
        if defender_moves and ko != NOWHERE:
            return False
        if laddered(trial, stone, not defender_moves, budget) != defender_moves:
            return not defender_moves
    return defender_moves


@njit(cache=True)
def tactics(board: Grid, to_play: int) -> Grid:
    """Rows: liberties up to 4, stones lost to a ladder, moves that start a working one."""
    rows = np.zeros((3, CELLS), np.int8)
    for stone in range(CELLS):
        if abs(board[stone]) != 1 or rows[0, stone]:
            continue
        stones, liberties = flood(board, stone)
        rows[0][stones] = min(len(liberties), 4)
        if len(liberties) == 1 and laddered(board, stone, True, np.array([LADDER_NODES])):
            rows[1][stones] = 1
        if len(liberties) != 2:
            continue
        for point in liberties:
            trial = board.copy()
            if play(trial, point, -board[stone])[0] >= 0 and laddered(
                trial, stone, True, np.array([LADDER_NODES])
            ):
                rows[1][stones] = 1
                rows[2, point] |= board[stone] == -to_play
    return rows
