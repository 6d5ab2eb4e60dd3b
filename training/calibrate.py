"""Derives the thresholds from the held-back games, and writes all that the crate takes.

calibrate.py WORK

WORK/ready then holds the files, under the paths that they have in the repository.
"""

import json
import sys
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from dataset import Batch, Dataset, has_many_playouts, only
from examples import differences, examples
from network import CHAINS, Network
from outputs import Opinion
from samples import Stage

# Of real games that are cut about 40 moves short, this share may be taken as finished.
CUT_BUT_FINISHED = 0.04
# Of the finished records that just stop, this share is worth the time of a second look.
LOOKED_AT_TWICE = 0.15
# The range holds the teacher's lead this often. A stronger engine differs from the teacher too,
# which brings that down to about nine times in ten.
LEADS_HELD = 0.935
# Of the games that their players ended, this share is worth the time of a study. On the marked KGS
# games that training sees, studying all of them finds no more dead stones.
STUDIED = 0.14
MOST_SAMPLES = 1500
# PyTorch adds floats in another order than the crate, which rounds a few activations the other way.
MEAN_DIFFERENCE, LARGEST_DIFFERENCE = 0.1, 0.8

HEADER = "//! Written by `training/calibrate.py`, from games that training never saw.\n"


@torch.no_grad()
def opinions(network: Network, batch: Batch) -> list[Opinion]:
    """That of a glance, and that of a study."""
    planes = batch["planes"]
    pieces = map(network, planes.split(16), batch["parts"].split(16))
    return [Opinion(torch.cat(outputs), planes) for outputs in zip(*pieces, strict=True)]


def chain_means(batch: Batch, opinion: Opinion, values: Tensor) -> Tensor:
    """Each chain's mean of its stones' values, as its own side sees them; NaN for no chain."""
    chains, zeros = batch["parts"][:, CHAINS].long(), torch.zeros_like(opinion.stones)
    sums = zeros.scatter_add(1, chains, values * opinion.stones)
    return sums / zeros.scatter_add(1, chains, opinion.stones.abs())


def sharpening(lives: Tensor, truths: Tensor) -> float:
    margins = (lives * truths.sign())[truths.abs() > 50]
    factors = [tenths / 10 for tenths in range(5, 31)]
    return min(factors, key=lambda factor: float(functional.softplus(-factor * margins).sum()))


def confidence(lives: Tensor, factor: float) -> Tensor:
    return (factor * lives.abs()).sigmoid().nan_to_num(1).prod(1)


def thresholds(network: Network, data: Dataset) -> dict[str, tuple[str, float]]:
    columns = data.columns
    is_cut = columns["is_held_back"] & ((columns["moves_left"] - 40).abs() <= 8)
    open_play = opinions(network, data.batch(is_cut.nonzero()[:, 0]))[1].open_play
    ends = joined([data.held_back(stage, MOST_SAMPLES) for stage in (Stage.PASSED, Stage.END)])
    glance, study = opinions(network, ends)
    glanced, studied = (chain_means(ends, study, each.owner) for each in (glance, study))
    factor = sharpening(studied, chain_means(ends, study, ends["ownership"]))
    is_glanced_at = (ends["stage"] == Stage.PASSED) & ~has_many_playouts(ends)
    is_stopped = (ends["stage"] == Stage.END) & (ends["finished"] == 1)
    games = joined(
        [data.held_back(stage, MOST_SAMPLES) for stage in (Stage.MIDDLE, Stage.RESIGNED)]
    )
    games = only(games, has_many_playouts(games))
    leads = opinions(network, games)[1]
    return {
        "SHARPENING": (
            "A chain's log-odds of life times this are as often right as they claim.",
            factor,
        ),
        "SURE_AT_A_GLANCE": (
            "A glance with less confidence than this is among the most doubtful.",
            float(confidence(glanced[is_glanced_at], factor).quantile(STUDIED)),
        ),
        "MOST_OPEN_PLAY": (
            "With less open play than this, a game is finished.",
            float(open_play.quantile(CUT_BUT_FINISHED)),
        ),
        "DOUBTFUL_COUNT": (
            "A count with a wider spread than this is among the most doubtful.",
            float(study.count_spread[is_stopped].quantile(1 - LOOKED_AT_TWICE)),
        ),
        "LEAD_REACH": (
            "The range of an unfinished game reaches so many spreads to each side.",
            float(((leads.lead - games["lead"]).abs() / leads.lead_spread).quantile(LEADS_HELD)),
        ),
    }


def joined(batches: list[Batch]) -> Batch:
    return {name: torch.cat([batch[name] for batch in batches]) for name in batches[0]}


def main() -> None:
    work, network = Path(sys.argv[1]), Network().eval()
    network.load_state_dict(torch.load(work / "checkpoint.pt", map_location="cpu")["network"])
    crate, fixtures = work / "ready/src/score/network", work / "ready/fixtures/scoring"
    for folder in (crate, fixtures):
        folder.mkdir(parents=True, exist_ok=True)
    network.export(crate / "weights.bin")
    errors = differences(network, crate / "weights.bin")
    print(f"Rust's outputs differ by {errors.mean():.0e} on average, {errors.max():.0e} at most")
    if not (errors.mean() < MEAN_DIFFERENCE and errors.max() < LARGEST_DIFFERENCE):
        sys.exit("the crate does not compute what PyTorch does")
    constants = [
        f"\n/// {meaning}\npub const {name}: f32 = {round(value, 4)};\n"
        for name, (meaning, value) in thresholds(network, Dataset(work)).items()
    ]
    (crate / "thresholds.rs").write_text(HEADER + "".join(constants))
    outputs = json.dumps(examples(network), separators=(",", ":"))
    (fixtures / "pytorch-outputs.json").write_text(outputs + "\n")


if __name__ == "__main__":
    main()
