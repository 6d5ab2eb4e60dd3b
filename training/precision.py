"""What arithmetic this processor is quick at."""

import torch

# Without these instructions, PyTorch's sums of products of bytes overflow.
MULTIPLIES_BYTES = bool(torch.cpu.get_capabilities().get("avx512_vnni"))
