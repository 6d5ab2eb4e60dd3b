"""Trains the network on labelled samples. Stopped and started again, it resumes.

train.py WORK ENCODER WEIGHTS [STEPS]
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from dataset import Batch, Dataset
from network import Network
from samples import Stage

STEPS, BATCH, REPORT_EVERY = 20_000, 48, 1000
MUON_RATE, ADAM_RATE, DECAY = 0.008, 0.002, 0.03
# The sum of a count is worked out over this many of its least certain points.
DOUBTFUL_POINTS, FREQUENCIES = 16, 32


def outcomes(logits: Tensor, board: Tensor) -> Tensor:
    """The chance that each point adds -2, -1, 0, 1 or 2 to the mover's count."""
    mine, mine_counts, theirs_counts = logits[..., :3].sigmoid().unbind(-1)
    ends = [
        (1 - mine) * theirs_counts,
        (1 - mine) * (1 - theirs_counts),
        mine * (1 - mine_counts),
        mine * mine_counts,
    ]
    prisoner = torch.stack([-(board > 0).long()] * 2 + [(board < 0).long()] * 2, -1)
    values = prisoner + torch.tensor([-1, 0, 0, 1]) + 2
    return torch.zeros(*board.shape, 5).scatter_add(-1, values, torch.stack(ends, -1))


def chance_of_lead(chances: Tensor, lead: Tensor) -> Tensor:
    """The chance that independent points add up to `lead`, by a discrete Fourier transform."""
    likeliest, values = chances.detach().max(-1)
    doubtful = likeliest.topk(DOUBTFUL_POINTS, largest=False).indices
    rest = (values - 2).sum(1) - (values - 2).gather(1, doubtful).sum(1)
    chosen = chances.gather(1, doubtful[..., None].expand(-1, -1, 5))
    angles = torch.arange(FREQUENCIES) * 2 * torch.pi / FREQUENCIES
    waves = (chosen + 0j) @ torch.exp(1j * torch.arange(-2, 3)[:, None] * angles)
    total = (waves.prod(1) * torch.exp(-1j * (lead - rest)[:, None] * angles)).real.mean(1)
    return total.clamp_min(0) * ((lead - rest).abs() < FREQUENCIES / 2)


def losses(logits: Tensor, batch: Batch) -> dict[str, Tensor]:
    """Each is in nats a sample."""
    owner = functional.binary_cross_entropy_with_logits(
        logits[..., 0], (batch.ownership + 1) / 2, reduction="none"
    )
    early = torch.where(batch.stage == Stage.MIDDLE, 0.1, 1.0)
    early *= torch.where((batch.stage == Stage.LATE) | (batch.stage == Stage.ALTERED), 0.4, 1.0)
    # What counts most is a stone whose fate is clear, and a lone stone as much as a chain.
    chain = torch.bincount(batch.pools[0])[batch.pools[0]].view(batch.board.shape)
    stone = (0.3 + batch.ownership.square()) * (0.6 + 1.5 / chain)
    owner = (owner * torch.where(batch.board != 0, stone, 0.15)).sum(1) * early
    mine = logits[..., 0].sigmoid()
    chances = torch.stack([mine, 1 - mine]) * logits[..., 1:3].sigmoid().movedim(-1, 0)
    chance = torch.where(batch.territory > 0, chances[0], chances[1])
    chance = torch.where(batch.territory == 0, 1 - chances.sum(0), chance)
    territory = -(chance.clamp_min(0) + 1e-5).log().sum(1) * batch.territory_weight * 0.3
    exact = chance_of_lead(outcomes(logits, batch.board), batch.lead.nan_to_num())
    # The floor keeps a wrongly recorded result from pulling hard.
    result = -(exact + 0.02).log() * ~batch.lead.isnan() * 0.5
    open_play = functional.softplus(logits[..., 3] - 4).sum(1)
    finished = functional.binary_cross_entropy_with_logits(
        -4 * (open_play + 1e-3).log(), batch.finished.nan_to_num(), reduction="none"
    )
    finished = finished * ~batch.finished.isnan()
    return {"owner": owner, "territory": territory, "result": result, "finished": finished}


def orthogonalised(update: Tensor) -> Tensor:
    """The Muon optimiser's Newton-Schulz iteration."""
    x = update.flatten(1) / (update.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.view(update.shape)


@torch.no_grad()
def validate(network: Network, data: Dataset) -> str:
    network.eval()
    report = []
    for stage in (Stage.END, Stage.PASSED, Stage.ALTERED):
        chosen = data.held_back & (data.rows["stage"] == stage) & (data.rows["size"] == 19)
        batch = data.batch(np.flatnonzero(chosen)[:400], 0)
        logits = network(batch.planes, batch.pools)
        wrong = (logits[..., 0] * batch.ownership < 0) & (batch.ownership * batch.board).abs().gt(
            0.5
        )
        report.append(f"{stage.name} stones {1 - wrong.any(1).float().mean():.3f}")
        if stage == Stage.END:
            counted = (outcomes(logits, batch.board).argmax(-1) - 2).sum(1)
            exact = (counted == batch.lead)[~batch.lead.isnan()].float().mean()
            report.append(f"exact {exact:.3f}")
        report += [f"{name[0]}={v.mean():.2f}" for name, v in losses(logits, batch).items()]
    network.train()
    return " ".join(report)


def main() -> None:
    work, encoder, weights = map(Path, sys.argv[1:4])
    steps = int(sys.argv[4]) if len(sys.argv) > 4 else STEPS
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    data, network = Dataset(work, encoder), Network()
    filters = [p for p in network.parameters() if p.dim() == 4]
    momenta = [torch.zeros_like(p) for p in filters]
    adam = torch.optim.Adam([p for p in network.parameters() if p.dim() != 4], betas=(0.9, 0.99))
    checkpoint, first, started = work / "checkpoint.pt", 0, time.time()
    if checkpoint.exists():
        first, state, adam_state, momenta = torch.load(checkpoint)
        network.load_state_dict(state)
        adam.load_state_dict(adam_state)
    for step in range(first, steps):
        rate = min((step + 1) / 100, 1 - step / steps)
        batch = data.draw(BATCH, np.random.default_rng(step))
        network.zero_grad()
        torch.stack([*losses(network(batch.planes, batch.pools), batch).values()]).mean().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        adam.param_groups[0]["lr"] = ADAM_RATE * rate
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(filters, momenta, strict=True):
                assert weight.grad is not None
                update = weight.grad + 0.95 * momentum.mul_(0.95).add_(weight.grad)
                weight -= MUON_RATE * rate * (orthogonalised(update) + DECAY * weight)
        if (step + 1) % REPORT_EVERY == 0 or step + 1 == steps:
            torch.save((step + 1, network.state_dict(), adam.state_dict(), momenta), checkpoint)
            network.export(weights)
            print(step + 1, f"{time.time() - started:.0f} s", validate(network, data), flush=True)


if __name__ == "__main__":
    main()
