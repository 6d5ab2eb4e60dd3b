"""Where PyTorch computes: on a GPU if there is one."""

import torch

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
