"""The number type that both networks compute in."""

import torch

# Where the processor lacks bfloat16, emulating it is many times slower than float32.
IS_HALVED = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "bf16"))
FLOAT = torch.bfloat16 if IS_HALVED else torch.float32
