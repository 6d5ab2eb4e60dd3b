"""Trains the network for so many minutes, on every core. Stopped and started again, it resumes.

train.py WORK MINUTES
"""

import os
import sys
import time
from functools import partial
from multiprocessing.synchronize import Barrier
from pathlib import Path

import torch
from torch import Tensor

from backprop import Backprop
from dataset import Dataset
from losses import NAMES, losses
from native import BATCH, Native
from network import Network
from optimiser import Optimiser
from outputs import Opinion
from samples import Stage

# With more, the batch grows past the size that the rates were set for.
MOST_PROCESSES = 8
SECONDS_A_REPORT, WARM_UP_STEPS = 300, 100
# A batch's own means and variances make the lead of each of its games a few points unsure. So from
# this share of the time on, they are frozen.
FREEZING_POINT = 0.55


class Team:
    """Processes that each take a batch, and all step along the mean of their gradients."""

    def __init__(self, size: int, network: Network) -> None:
        weights = sum(each.numel() for each in [*network.parameters(), *network.buffers()])
        # Two sets are used in turn, so that one meeting a step is enough.
        self.notes = torch.zeros(2, size, weights + 1)
        self.notes.untyped_storage().share_memory_()
        self.meeting: Barrier = torch.multiprocessing.get_context("fork").Barrier(size)

    def agree(self, member: int, step: int, network: Network, spent: float) -> float:
        """Averages the gradients and the moments, and returns the one clock that all go by."""
        gradients = [p.grad for p in network.parameters() if p.grad is not None]
        shared = [each.view(-1) for each in [*gradients, *network.buffers()]]
        torch.cat([*shared, torch.tensor([spent])], out=self.notes[step % 2, member])
        self.meeting.wait(SECONDS_A_REPORT)
        *means, clock = self.notes[step % 2].mean(0).split([*map(len, shared), 1])
        for own, mean in zip(shared, means, strict=True):
            own.copy_(mean)
        return float(clock)


@torch.no_grad()
def validate(network: Network, data: Dataset, stage: Stage) -> str:
    batch = data.held_back(stage, 250)
    opinion = Opinion(network.eval()(batch["planes"], batch["parts"])[1], batch["planes"])
    is_clear = (batch["ownership"] * opinion.stones).abs() > 50
    is_right = ~((opinion.owner * batch["ownership"] < 0) & is_clear).any(1)
    is_exact = (opinion.count.round() == batch["count"])[~batch["count"].isnan()]
    return (
        f"  {stage.name}: lead off by {(opinion.lead - batch['lead']).abs().mean():.2f},"
        f" every stone right {is_right.float().mean():.3f}, exact {is_exact.float().mean():.3f}"
    )


def train(member: int, team: Team, data: Dataset, work: Path, seconds: float) -> None:
    torch.manual_seed(1)
    network, checkpoint, first, spent = Network(), work / "checkpoint.pt", 0, 0.0
    if checkpoint.exists():
        first, spent, weights = torch.load(checkpoint)
        network.load_state_dict(weights)
    torch.manual_seed(first * MOST_PROCESSES + member)
    backprop, optimiser, step = Backprop(network, Native(work)), Optimiser(network), first
    while spent < seconds:
        started, until = time.time() - spent, min(spent + SECONDS_A_REPORT, seconds)
        history: list[Tensor] = []
        while spent < until:
            batch, is_frozen = data.draw(BATCH), spent > FREEZING_POINT * seconds
            loss = partial(losses, batch)
            history.append(backprop(batch["planes"], batch["parts"], loss, is_frozen))
            step, spent = step + 1, team.agree(member, step, network, time.time() - started)
            optimiser.step(max(min((step - first) / WARM_UP_STEPS, 1 - spent / seconds), 0))
        if member == 0:
            torch.save((step, spent, network.state_dict()), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").rename(checkpoint)
            means = zip(NAMES, torch.stack(history).mean(0), strict=True)
            print(f"{step} steps:", ", ".join(f"{name} {mean:.3f}" for name, mean in means))
        for stage in [Stage.RESIGNED, Stage.END][member :: team.notes.shape[1]]:
            print(validate(network, data, stage), flush=True)


def main() -> None:
    work, seconds = Path(sys.argv[1]), 60 * float(sys.argv[2])
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    size = min(os.cpu_count() or 1, MOST_PROCESSES)
    arguments = Team(size, Network()), Dataset(work), work, seconds
    torch.multiprocessing.start_processes(train, arguments, size, start_method="fork")


if __name__ == "__main__":
    main()
