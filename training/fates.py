"""What has become of each point at the end of a game."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from goban import BLACK, CELLS, EDGE, EMPTY, STEPS, WHITE, Grid, Points, flood

# A fate is one of these times the owner's colour, or 0 for an empty point that nobody gets.
STONE, TERRITORY = 1, 2


@njit(cache=True)
def surrounding_color(board: Grid, region: Points) -> int:
    black, white = False, False
    for member in region:
        for step in STEPS:
            black |= board[member + step] == BLACK
            white |= board[member + step] == WHITE
    return int(black) - int(white)


@njit(cache=True)
def settle(board: Grid, ownership: Grid) -> Grid:
    """The fates of a position as it stands, once the stones that the teacher finds dead go."""
    living = board.copy()
    seen = np.zeros(CELLS, np.bool_)
    for point in range(CELLS):
        if abs(board[point]) == 1 and not seen[point]:
            stones = flood(board, point)[0]
            seen[stones] = True
            if ownership[stones].mean() * board[point] < -30:
                living[stones] = EMPTY
    fates = np.where(living == EDGE, 0, living).astype(np.int8)
    seen[:] = False
    for point in range(CELLS):
        if living[point] == EMPTY and not seen[point]:
            region = flood(living, point)[0]
            seen[region] = True
            owner = surrounding_color(living, region)
            # The teacher gives the eyes of a seki to nobody.
            if ownership[region].mean() * owner > 50:
                fates[region] = TERRITORY * owner
    return fates


@njit(cache=True)
def count(board: Grid, fates: Grid) -> int:
    """Black's territory and dead stones less White's, if this board meets these fates."""
    total = 0
    for point in range(CELLS):
        owner = np.sign(fates[point])
        total += owner * (int(abs(fates[point]) == TERRITORY) + int(board[point] == -owner))
    return total


@njit(cache=True)
def are_closed(boards: Grid, ownerships: Grid, fates: Grid) -> NDArray[np.bool_]:
    """For each board, whether all its territory to come is enclosed and its stones are settled."""
    closed = np.zeros(len(boards), np.bool_)
    owners = np.sign(fates)
    for index, board in enumerate(boards):
        living, doubtful = board.copy(), 0
        for point in range(CELLS):
            if abs(board[point]) == 1:
                doubtful += ownerships[index, point] * owners[point] < 50
                living[point] = EMPTY if owners[point] == -board[point] else board[point]
        # A last ko leaves a stone or two in doubt, and a few stones enclose nothing.
        closed[index] = doubtful <= 2 and 5 * (np.abs(board) == 1).sum() > (board == EMPTY).sum()
        seen = np.zeros(CELLS, np.bool_)
        for point in range(CELLS):
            is_new = living[point] == EMPTY and not seen[point]
            if closed[index] and is_new and abs(fates[point]) == TERRITORY:
                region = flood(living, point)[0]
                seen[region] = True
                color = surrounding_color(living, region)
                closed[index] = color != 0 and (owners[region] != -color).all()
    return closed
