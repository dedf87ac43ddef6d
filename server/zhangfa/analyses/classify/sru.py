"""The simple recurrent unit (Lei and Zhang, 2017), whose gates do not wait for the previous state."""

from typing import Any

import torch
from torch import Tensor, nn


class _Scan(torch.autograd.Function):
    """state[t] = keep[t] * state[t - 1] + add[t]. Autograd would record several nodes for every step."""

    @staticmethod
    def forward(ctx: Any, keep: Tensor, add: Tensor) -> Tensor:
        states = add.clone()
        rows, gates = states.unbind(), keep.unbind()
        for step in range(1, len(rows)):
            rows[step].addcmul_(gates[step], rows[step - 1])
        ctx.save_for_backward(keep, states)
        return states

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor, Tensor]:
        keep, states = ctx.saved_tensors
        flow = slopes[0].clone(memory_format=torch.contiguous_format)
        rows, gates = flow.unbind(), keep.unbind()
        for step in range(len(rows) - 2, -1, -1):
            rows[step].addcmul_(gates[step + 1], rows[step + 1])
        by_keep = torch.zeros_like(flow)
        torch.mul(flow[1:], states[:-1], out=by_keep[1:])
        return by_keep, flow


class SRU(nn.Module):
    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.project = nn.Linear(inputs, 4 * hidden)

    def forward(self, steps: Tensor, mask: Tensor) -> Tensor:
        """Time comes first. The state stays at zero through padding, so that may come at either end."""
        candidate, forget, reset, highway = self.project(steps).chunk(4, -1)
        keep = forget.float().sigmoid()
        states = _Scan.apply(keep, (1 - keep) * (candidate * mask[..., None]))  # type: ignore[no-untyped-call]
        return torch.lerp(highway, states.to(highway.dtype).tanh(), reset.sigmoid())


class BiSRU(nn.Module):
    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.onward, self.back = SRU(inputs, hidden), SRU(inputs, hidden)

    def forward(self, steps: Tensor, mask: Tensor) -> Tensor:
        return torch.cat([self.onward(steps, mask), self.back(steps.flip(0), mask.flip(0)).flip(0)], -1)
