"""Fits the formula that turns the network's ownership into a lead with a range.

lead.py GAMES KIFU KATAGO MODEL WORK

The targets are model-labelled by KataGo at one visit, and kept in WORK. The numbers are written to
`src/score/lead_weights.rs`, and `src/score/guess.rs` applies them.
"""

import gzip
import json
import random
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Json = dict[str, Any]

MOVE = re.compile(r";[BW]\[\w*\]")
GAMES_A_SET, SMALL_GAMES = 1500, 250
# The range holds the teacher's lead this often. A stronger engine differs a little more.
LEADS_HELD = 0.93
CONFIGURATION = """numAnalysisThreads = 1
numSearchThreadsPerAnalysisThread = 1
numEigenThreadsPerModel = 1
nnMaxBatchSize = 1
nnCacheSizePowerOfTwo = 16
nnMutexPoolSizePowerOfTwo = 10
reportAnalysisWinratesAs = BLACK
"""


def lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().splitlines()


def cut(game: str, moves: int) -> str:
    """With no rules, so that all are counted by territory."""
    start = MOVE.search(game)
    assert start is not None
    header = re.sub(r"RU\[[^]]*\]", "", game[: start.start()])
    return header + "".join(MOVE.findall(game)[:moves]) + ")"


def positions(games: Path) -> list[str]:
    """Ends of resigned games with either player to move, and earlier positions of any size."""
    lots, chosen = random.Random(1), []
    for path in sorted(games.glob("resigned/*.sgf.gz")):
        for game in lots.sample(lines(path), GAMES_A_SET):
            moves = len(MOVE.findall(game))
            earlier = 1 + int(moves * lots.random() ** 1.5)
            chosen.append(cut(game, lots.choice([moves, moves - 1, earlier, earlier, earlier])))
    # The first quarter of a counted set is kept for measuring.
    counted = [lines(path) for path in sorted(games.glob("counted/*.sgf.gz"))]
    small = [g for gs in counted for g in gs[len(gs) // 4 :] if re.search(r"SZ\[(9|13)\]", g)]
    for game in lots.sample(small, SMALL_GAMES):
        chosen.append(cut(game, lots.randint(1, len(MOVE.findall(game)) * 3 // 4)))
    return chosen


def answers(command: list[str], questions: list[str]) -> list[Json]:
    text = "".join(question + "\n" for question in questions)
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def query(number: int, game: Json, komi: float) -> str:
    stones = [[color[0].upper(), at] for color in ("black", "white") for at in game["setup"][color]]
    return json.dumps(
        {
            "id": str(number),
            "initialStones": stones,
            "moves": [[move["color"], move["point"]] for move in game["moves"]],
            "rules": "japanese",
            "komi": round(2 * komi) / 2,
            "boardXSize": game["info"]["width"],
            "boardYSize": game["info"]["height"],
            "maxVisits": 1,
        }
    )


def terms(ownership: Floats, stones: Floats, prisoners: int) -> Floats:
    """All is seen from the side of the player to move."""
    kinds = [stones == kind for kind in (0, 1, -1)]
    sums = np.array([(ownership[kind] ** power).sum() for kind in kinds for power in range(4)])
    sums = np.append(sums, [prisoners, 1])
    return np.concatenate([sums * kinds[0].mean() ** power for power in range(3)])


def doubts(ownership: Floats, stones: Floats) -> Floats:
    doubt = 1 - ownership**2
    sums = [doubt[stones == 0].sum(), doubt[stones != 0].sum(), (stones != 0).sum()]
    return np.array([1, *np.sqrt(sums)])


def fit(x: Floats, y: Floats) -> Floats:
    """Least absolute errors, by reweighted least squares with a slight pull towards zero."""
    weights = np.ones(len(y))
    for _ in range(40):
        weighted = x.T * weights
        factors = np.linalg.solve(weighted @ x + np.eye(x.shape[1]) * 0.3, weighted @ y)
        weights = 1 / np.maximum(abs(x @ factors - y), 2)
    return np.asarray(factors, np.float64)


def constant(name: str, values: Floats) -> str:
    numbers = "".join(f"    {value:.5f},\n" for value in values)
    return f"\n#[rustfmt::skip]\npub(super) const {name}: [f32; {len(values)}] = [\n{numbers}];\n"


def main() -> None:
    kifu, katago, model = sys.argv[2:5]
    records, work = positions(Path(sys.argv[1])), Path(sys.argv[5])
    games, replays, scores = (
        answers([kifu, *command, "--format", "jsonl", "-"], records)
        for command in (["convert", "--main-line"], ["replay"], ["score", "--ownership"])
    )
    if not (labels := work / "leads.json").exists():
        (work / "analysis.cfg").write_text(CONFIGURATION)
        command = [katago, "analysis", "-model", model, "-config", str(work / "analysis.cfg")]
        queries = [query(index, game, scores[index]["komi"]) for index, game in enumerate(games)]
        replies = [reply for reply in answers(command, queries) if "rootInfo" in reply]
        labels.write_text(json.dumps({r["id"]: r["rootInfo"]["scoreLead"] for r in replies}))
    boards, targets = [], []
    for number, lead in json.loads(labels.read_text()).items():
        replay, score = replays[int(number)], scores[int(number)]
        if score["ownership"] is not None:
            side = 1 if replay["to_play"] == "B" else -1
            prisoners = replay["captures"]["black"] - replay["captures"]["white"]
            stones = np.array(["O.X".index(symbol) - 1 for symbol in "".join(replay["board"])])
            boards.append((side * np.ravel(score["ownership"]), side * stones, side * prisoners))
            targets.append(side * (lead + score["komi"] - prisoners))
    x, y = np.array([terms(*board) for board in boards]), np.array(targets)
    lead_factors = fit(x, y)
    errors = abs(x @ lead_factors - y)
    z = np.array([doubts(ownership, stones) for ownership, stones, _ in boards])
    spread_factors = fit(z, errors)
    spreads = np.maximum(z @ spread_factors, 1)
    reach = np.quantile(errors / spreads, LEADS_HELD)
    print(f"{len(y)} positions: off by {errors.mean():.1f}, reach {(reach * spreads).mean():.1f}")
    text = "//! Written by `training/lead.py`.\n" + constant("LEAD", lead_factors)
    text += constant("SPREAD", spread_factors) + f"\npub(super) const REACH: f32 = {reach:.2f};\n"
    (Path(__file__).parent / "../src/score/lead_weights.rs").write_text(text)


if __name__ == "__main__":
    main()
