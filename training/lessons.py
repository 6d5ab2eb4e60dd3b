"""Which positions of a game are labelled, and what each of them teaches."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fates import TERRITORY, are_closed, count, settle
from games import Game
from goban import BLACK, EDGE, EMPTY, STRIDE, Grid, empty_board
from playout import is_complete, play_out
from positions import Positions, along, altered, set_up, with_turn_swapped
from samples import Labelled, Stage
from teacher import Floats, Teacher

# One game in this many is kept from training, to derive the thresholds on.
HELD_BACK = 12
LONGEST_FINISH = 64
# A counted game gives one position from each of these spans of moves before its end.
BEFORE_THE_END = ((1, 3), (3, 8), (8, 20), (20, 40), (40, 60))


@dataclass
class School:
    """The stronger network judges single positions, and the quicker one plays games out."""

    judge: Teacher
    player: Teacher
    random: np.random.Generator


def floats(values: list[float] | NDArray[np.generic]) -> Floats:
    return np.array(values, np.float32)


def fates_of(line: Positions) -> Grid:
    fates: Grid = settle(line["board"][-1].copy(), line["ownership"][-1].copy())
    return fates


def lead_of(position: np.void, fates: Grid) -> int:
    return int(count(position["board"].copy(), fates) + position["prisoners"])


def is_wide_open(positions: Positions) -> NDArray[np.bool_]:
    """Whether more points are in doubt than the neutral points of a finished game explain."""
    is_in_doubt = (abs(positions["ownership"]) < 70) & (positions["board"] != EDGE)
    is_open: NDArray[np.bool_] = 8 * is_in_doubt.sum(1) > (positions["board"] != EDGE).sum(1)
    return is_open


def mapped(line: Positions, is_held_back: bool) -> Labelled:
    """Labels the positions of a line that was played to the very end with that end."""
    lesson = Labelled.blank(line, Stage.MIDDLE, is_held_back)
    targets, fates, boards = lesson.targets, fates_of(line), line["board"].copy()
    closed = are_closed(boards, line["ownership"].copy(), fates)
    closing = np.where(closed, line["number"], line["number"][-1])
    open_moves = np.minimum.accumulate(closing[::-1])[::-1] - line["number"]
    few = 6 + (boards[0] != EDGE).sum() // 20
    late = open_moves <= few
    targets["stage"][late], targets["stage"][closed] = Stage.LATE, Stage.CLOSED
    targets["finished"][closed], targets["finished"][~late] = 1, 0
    targets["fates"], targets["fate_weight"] = fates, late / (1 + open_moves / 3)
    targets["count"][late] = [count(board, fates) for board in boards[late]]
    return lesson


def replayed(games: list[Game], before_end: list[list[int]]) -> tuple[list[Game], list[Positions]]:
    """The games that can be replayed, and their positions so many moves before the end."""
    kept, lines = [], []
    for game, distances in zip(games, before_end, strict=True):
        numbers = np.maximum(len(game.points) - np.array(distances), 0)
        if (line := along(game.start, game.points, game.colors, numbers)) is not None:
            kept.append(game)
            lines.append(line)
    return kept, lines


def judged(
    teacher: Teacher, positions: Positions, komi: Floats, stage: Stage, every: int = 1
) -> Labelled:
    """`positions` holds one for each game, or for every so many games."""
    teacher.judge(positions, komi[::every])
    lesson = Labelled.blank(positions, stage, False)
    lesson.targets["is_held_back"] = (np.arange(len(komi)) % HELD_BACK == 0)[::every]
    return lesson


def from_resigned(school: School, games: list[Game]) -> list[Labelled]:
    """Half the ends lack their last move, and some positions come with both turns. Otherwise the
    network would learn that the player to move is the one who resigned."""
    draw = school.random.integers
    before_end = [
        [int(draw(2)), int(draw(2, 30)), *draw(len(game.points) + 1, size=2)] for game in games
    ]
    games, lines = replayed(games, before_end)
    komi, stages = floats([game.komi for game in games]), [Stage.RESIGNED] * 2 + [Stage.MIDDLE] * 2
    lessons = []
    for positions, stage in zip(np.stack(lines, 1), stages, strict=True):
        lessons.append(judged(school.judge, with_turn_swapped(positions[::13]), komi, stage, 13))
        lessons.append(judged(school.judge, positions, komi, stage))
    # A game that is resigned in its endgame may be as good as finished, so only these are not.
    for lesson in lessons:
        lesson.targets["finished"][is_wide_open(lesson.positions)] = 0
    return lessons


def finishes(player: Teacher, games: list[Game], ends: Positions) -> list[Positions]:
    """Plays out each record, and tries again where that does not give the recorded result."""
    leads = floats([game.lead or 0 for game in games])

    def miss(index: int, line: Positions) -> float:
        distance = abs(lead_of(ends[index], fates_of(line)) - leads[index])
        return distance if is_complete(line) else np.inf

    best = play_out(player, ends, leads, 0 * leads, False, LONGEST_FINISH)
    missed = [index for index, line in enumerate(best) if 0 < miss(index, line) <= 2]
    if missed:
        # With the other player first, the last ko goes the other way.
        starts, heats = with_turn_swapped(ends[missed]), 0 * leads[missed]
        lines = play_out(player, starts, leads[missed], heats, False, LONGEST_FINISH)
        for index, line in zip(missed, lines, strict=True):
            if miss(index, line) == 0:
                best[index] = line
    return best


def with_hindsight(line: Positions, ownership: Grid, lead: float) -> Positions:
    """Near the end, how the game did end is as good a label as the teacher's, and costs nothing."""
    line["ownership"], line["lead"] = ownership, lead
    return line


def stopped(game: Game, line: Positions, finish: Positions | None, is_held_back: bool) -> Labelled:
    """The lesson of a record that stops before its last small moves."""
    end, miss = len(line) - 1, np.inf
    if finish is None or not is_complete(finish):
        lesson = Labelled.blank(line, Stage.BEFORE_END, is_held_back)
        if abs(line["lead"][end] - (game.lead or 0)) < 2 and not is_wide_open(line)[end]:
            lesson.targets["finished"][end] = 1
    else:
        lesson, fates = mapped(np.concatenate([line, finish[1:]]), is_held_back), fates_of(finish)
        miss = abs(lead_of(line[end], fates) - (game.lead or 0))
    targets, positions = lesson.targets, lesson.positions
    if game.is_exact:
        targets["count"][end] = (game.lead or 0) - line["prisoners"][end]
    moves_left = line["number"][end] - positions["number"]
    targets["finished"][(targets["stage"] != Stage.CLOSED) & (moves_left >= 16)] = 0
    targets["stage"][:end], targets["stage"][end] = Stage.BEFORE_END, Stage.END
    targets["moves_left"] = moves_left
    if miss <= 1:
        targets["finished"][end] = 1
    if miss == 0:
        targets["fate_weight"][end] = 1
        is_decided = (abs(line["board"][end]) == 1) | (abs(fates) == TERRITORY)
        owners = np.where(is_decided, 100 * np.sign(fates), line["ownership"][end])
        with_hindsight(positions[: end + 1], owners, game.lead or 0)
    else:
        targets["fate_weight"] *= 0.3
    return lesson


def passed(game: Game, line: Positions, is_held_back: bool) -> Labelled:
    """The lesson of a game that its players counted as it stood."""
    board, ownership = line["board"][-1], line["ownership"][-1]
    if game.marks is not None:
        agreed = np.where(game.marks != EMPTY, game.marks, board)
        line["ownership"] = np.where(abs(agreed) == 1, 100 * agreed, ownership)
    lesson = mapped(line, is_held_back)
    # Only where the neutral points were filled does the end show every protective move.
    if ((fates_of(line) == 0) & (board == EMPTY)).sum() > 3:
        lesson.targets["fate_weight"], lesson.targets["count"] = 0, np.nan
        lesson.targets["finished"] = np.nan
    lesson.targets["stage"][-1] = Stage.PASSED
    return lesson


def from_counted(school: School, games: list[Game]) -> list[Labelled]:
    games, draw = [game for game in games if game.lead is not None], school.random.integers
    spans = BEFORE_THE_END[::-1]
    before_end = [
        [int(draw(len(game.points) + 1)), *(int(draw(*span)) for span in spans), 0]
        for game in games
    ]
    games, lines = replayed(games, before_end)
    leads, komi = floats([g.lead or 0 for g in games]), floats([g.komi for g in games])
    middles, ends = np.stack(lines, 1)[[0, -1]]
    lessons = [
        judged(school.judge, middles[::2].copy(), komi, Stage.MIDDLE, 2),
        judged(school.judge, altered(ends, school.random), leads, Stage.ALTERED),
    ]
    is_played_on = np.array([game.is_exact and not game.passed for game in games])
    played_on, others = np.flatnonzero(is_played_on), np.flatnonzero(~is_played_on)
    finish_of: dict[int, Positions] = {}
    if len(played_on) > 0:
        found = finishes(school.player, [games[index] for index in played_on], ends[played_on])
        finish_of = dict(zip(played_on.tolist(), found, strict=True))
        for name in ("ownership", "lead"):
            ends[name][played_on] = [finish[name][0] for finish in found]
    if len(others) > 0:
        ends[others] = judged(school.judge, ends[others], leads[others], Stage.END).positions
    for index, (game, end) in enumerate(zip(games, ends, strict=True)):
        line = with_hindsight(lines[index][1:], end["ownership"], end["lead"])
        if game.passed:
            lesson = passed(game, line, index % HELD_BACK == 0)
        else:
            lesson = stopped(game, line, finish_of.get(index), index % HELD_BACK == 0)
        # Positions a move apart teach nearly the same.
        is_recorded = np.arange(len(lesson.positions)) < len(line)
        lessons.append(lesson.only(is_recorded | (school.random.random(len(is_recorded)) < 0.12)))
    return lessons


def from_self_play(school: School, width: int, height: int, games: int) -> list[Labelled]:
    """Loose games, a third with a handicap, for the boards of which the records hold few."""
    boards, random = np.tile(empty_board(width, height), (games, 1)), school.random
    rows, columns = np.nonzero(boards[0].reshape(STRIDE, STRIDE) == EMPTY)
    lines_in = np.minimum.reduce([rows, columns, height + 1 - rows, width + 1 - columns])
    places = (rows * STRIDE + columns)[(lines_in == 3) | (lines_in == 4)]
    handicaps = random.integers(2, max(3, min(width, height) // 2 + 1), size=games)
    handicaps *= (random.random(games) < 1 / 3) & (len(places) > 0)
    for board, stones in zip(boards, handicaps, strict=True):
        board[random.permutation(places)[:stones]] = BLACK
    starts = set_up(boards, np.where(handicaps > 0, -BLACK, BLACK).astype(np.int8))
    komi, heats = floats(6 + 9 * handicaps), random.choice(floats([1, 1.3, 1.7]), games)
    lines = play_out(school.player, starts, komi, heats, True, int(1.1 * width * height) + 30)
    lessons = []
    for index, line in enumerate(lines):
        is_held_back = index % HELD_BACK == 0
        unended = Labelled.blank(line, Stage.MIDDLE, is_held_back)
        lesson = mapped(line, is_held_back) if is_complete(line) else unended
        lessons.append(lesson.only(random.random(len(line)) < 0.25))
    ends = np.concatenate([line[-1 - random.integers(8) :][:1] for line in lines])
    komi = ends["lead"].clip(-30, 30).round()
    changed = [judged(school.judge, altered(ends, random), komi, Stage.ALTERED) for _ in range(4)]
    return lessons + changed
