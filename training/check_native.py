"""Checks the Rust layers' loss and gradients against plain PyTorch's, on real samples.

check_native.py WORK
"""

import sys
from functools import partial
from pathlib import Path

import torch

from backprop import Backprop
from dataset import Batch, Dataset
from losses import losses
from native import BATCH, Native
from network import Network

# Rounding moves a few activations across zero, which gives up to 0.2. A wrong formula gives 1.
MOST_RELATIVE_ERROR = 0.4


def errors(network: Network, native: Native, batch: Batch, is_frozen: bool) -> dict[str, float]:
    inputs = batch["planes"], batch["parts"]
    expected = losses(batch, *network.train(not is_frozen)(*inputs))
    gradients = torch.autograd.grad(expected.sum(), list(network.parameters()))
    loss = Backprop(network, native)(*inputs, partial(losses, batch), is_frozen)
    found = {"the loss": float((loss - expected.detach()).norm() / loss.norm())}
    for (name, weights), gradient in zip(network.named_parameters(), gradients, strict=True):
        assert weights.grad is not None
        found[name] = float((weights.grad - gradient).norm() / gradient.norm())
    return found


def main() -> None:
    work = Path(sys.argv[1])
    torch.manual_seed(1)
    batch = Dataset(work).draw(BATCH)
    for is_frozen in (False, True):
        found = errors(Network(), Native(work), batch, is_frozen)
        worst = max(found, key=found.__getitem__)
        print(f"the largest relative error is {found[worst]:.3f}, in {worst}")
        if not all(error < MOST_RELATIVE_ERROR for error in found.values()):
            sys.exit("the Rust layers disagree with PyTorch")


if __name__ == "__main__":
    main()
