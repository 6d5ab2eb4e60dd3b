"""Trains the network, on a GPU if there is one. Stopped and started again, it resumes."""

import argparse
from pathlib import Path

import torch
from torch import Tensor, nn

from dataset import Batch, Dataset
from device import DEVICE
from losses import NAMES, losses
from network import Network
from outputs import Opinion
from samples import Stage

MUON_RATE, ADAM_RATE, DECAY, LONGEST_GRADIENT = 0.006, 0.002, 0.04, 10.0
WARM_UP_STEPS = 100
# Trained weights go on at this share of the rates, since the full ones would undo them.
RATE_TO_GO_ON = 0.05
# A batch's own means and variances make the lead of each of its games a few points unsure. So from
# this share of the steps on, they are frozen.
FREEZING_POINT = 0.55
VALIDATED = 96


def on_device(batch: Batch) -> Batch:
    return {name: column.to(DEVICE) for name, column in batch.items()}


class Training:
    """All that a checkpoint holds."""

    def __init__(self) -> None:
        self.network, self.step, self.goes_on = Network().to(DEVICE), 0, False
        named = dict(self.network.named_parameters())
        filters = [named.pop(name) for name in list(named) if name.endswith("filter")]
        self.optimisers = {
            MUON_RATE: torch.optim.Muon(filters, weight_decay=DECAY),
            ADAM_RATE: torch.optim.Adam(named.values(), betas=(0.9, 0.99)),
        }

    def go_on_from(self, weights: Path, typical: Batch) -> None:
        self.network.load(weights)
        self.network.measure_moments(typical["planes"], typical["parts"])
        self.goes_on = True

    def learn(self, batch: Batch, steps: int) -> Tensor:
        """Takes one of so many steps, and returns the parts of the loss."""
        self.network.train(not self.goes_on and self.step < FREEZING_POINT * steps)
        parts = losses(batch, *self.network(batch["planes"], batch["parts"]))
        self.network.zero_grad()
        parts.sum().backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), LONGEST_GRADIENT)
        share = min((self.step + 1) / min(WARM_UP_STEPS, steps / 10), 1 - self.step / steps)
        for rate, optimiser in self.optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * share * (RATE_TO_GO_ON if self.goes_on else 1)
            optimiser.step()
        self.step += 1
        return parts.detach()

    def save(self, path: Path) -> None:
        state = {
            "network": self.network.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self.optimisers.values()],
            "step": self.step,
            "goes_on": self.goes_on,
            "random": torch.get_rng_state(),
        }
        torch.save(state, unfinished := path.with_suffix(".part"))
        unfinished.replace(path)

    def resume(self, path: Path) -> None:
        state = torch.load(path, map_location="cpu")
        self.network.load_state_dict(state["network"])
        for optimiser, saved in zip(self.optimisers.values(), state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        self.step, self.goes_on = state["step"], state["goes_on"]
        torch.set_rng_state(state["random"])


@torch.no_grad()
def validate(network: Network, data: Dataset, stage: Stage) -> str:
    batch = on_device(data.held_back(stage, VALIDATED))
    outputs = network.eval()(batch["planes"], batch["parts"])
    opinion = Opinion(outputs[1], batch["planes"])
    is_clear = (batch["ownership"] * opinion.stones).abs() > 50
    is_right = ~((opinion.owner * batch["ownership"] < 0) & is_clear).any(1)
    return (
        f"  held back, {stage.name}: loss {losses(batch, *outputs).sum():.2f},"
        f" lead off by {(opinion.lead - batch['lead']).abs().mean():.2f},"
        f" every stone right {is_right.float().mean():.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--steps", type=int, default=40_000, help="in all (%(default)s)")
    parser.add_argument("--batch", type=int, default=64, help="positions a step (%(default)s)")
    parser.add_argument("--save-every", type=int, default=500, help="steps (%(default)s)")
    parser.add_argument("--start", type=Path, help="a weights.bin to go on from")
    options = parser.parse_args()
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    data, training, checkpoint = Dataset(options.work), Training(), options.work / "checkpoint.pt"
    if checkpoint.exists():
        training.resume(checkpoint)
    elif options.start:
        training.go_on_from(options.start, on_device(data.draw(options.batch)))
    print(f"on {DEVICE}, from step {training.step} of {options.steps}")
    while True:
        for stage in (Stage.RESIGNED, Stage.END):
            print(validate(training.network, data, stage), flush=True)
        if (due := min(options.save_every, options.steps - training.step)) <= 0:
            return
        batches = (on_device(data.draw(options.batch)) for _ in range(due))
        means = torch.stack([training.learn(batch, options.steps) for batch in batches]).mean(0)
        training.save(checkpoint)
        each = ", ".join(f"{name} {mean:.2f}" for name, mean in zip(NAMES, means, strict=True))
        print(f"step {training.step}: loss {means.sum():.2f} ({each})")


if __name__ == "__main__":
    main()
