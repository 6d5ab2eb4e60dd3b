"""A teacher's convolution in bytes, which is faster where the processor multiplies them."""

import torch
from torch import Tensor
from torch.nn import functional

from precision import MULTIPLIES_BYTES

# Room above the largest activation that was seen while measuring.
HEADROOM = 1.15


class ActivatedConvolution:
    """Scales, shifts, cuts off at zero and convolves. It computes in floats, and measures its
    input, until `round` is called."""

    def __init__(self, factor: Tensor, offset: Tensor, weight: Tensor) -> None:
        self.factor, self.offset, self.weight = factor, offset, weight
        self.largest = torch.zeros_like(factor)
        self.packed: tuple[Tensor, Tensor, Tensor] | None = None

    def round(self) -> None:
        if not MULTIPLIES_BYTES:
            return
        # A quiet channel gets finer steps, though not so fine that a rare peak is cut off.
        overall = self.largest.max()
        step = HEADROOM * (self.largest.clamp_min(overall / 25) * overall).sqrt() / 255
        self.factor, self.offset = self.factor / step, self.offset / step
        weight = self.weight * step
        scales = weight.abs().amax((1, 2, 3)).clamp_min(1e-12) / 127
        steps = (weight / scales[:, None, None, None]).round().to(torch.int8).contiguous()
        packed = torch.ops.onednn.qconv_prepack(steps, scales, 1.0, 0, [1, 1], [1, 1], [1, 1], 1)
        self.packed = packed, scales, torch.zeros(len(scales), dtype=torch.long)

    def __call__(self, x: Tensor) -> Tensor:
        x = torch.addcmul(self.offset, x, self.factor)
        if self.packed is None:
            self.largest = self.largest.maximum(x.amax((0, 2, 3))[:, None, None])
            return functional.conv2d(x.relu_(), self.weight, padding=1)
        shape = [1, 1], [1, 1], [1, 1], 1
        steps = x.add_(0.5).clamp_(0, 255).to(torch.int16).to(torch.uint8)
        result: Tensor = torch.ops.onednn.qconv_pointwise(
            steps, 1.0, 0, *self.packed, None, *shape, 1.0, 0, torch.float32, "none", [], ""
        )
        return result
