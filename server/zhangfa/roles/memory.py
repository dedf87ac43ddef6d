"""What one recognition of a document can reuse from the last, when only a little of it has changed."""

from collections.abc import Sequence

import torch
from torch import Tensor

from zhangfa.document import Paragraph
from zhangfa.roles.lines import Line, read_line
from zhangfa.roles.network import Batch, RoleNetwork


class Memory:
    """It never changes a result. One thread at a time may use it."""

    def __init__(self) -> None:
        self._lines: dict[int, Line] = {}
        self._networks: Sequence[RoleNetwork] = ()
        self._windows: dict[bytes, Tensor] = {}

    def read_line(self, paragraph: Paragraph) -> Line:
        line = self._lines.get(paragraph.index)
        if line is None or line.paragraph is not paragraph:
            line = self._lines[paragraph.index] = read_line(paragraph)
        return line

    def states(self, networks: Sequence[RoleNetwork], batch: Batch) -> Tensor:
        """Each network's `states`, with only the windows that are new passed through it."""
        known = self._windows if networks == self._networks else {}
        inputs = torch.cat([batch.features, batch.text], dim=1).int()[batch.windows].cpu().numpy()
        keys = [window.tobytes() for window in inputs]
        if missing := [at for at, key in enumerate(keys) if key not in known]:
            lines = batch.windows[missing].flatten()
            places = torch.arange(len(lines), device=lines.device)
            windows = places.reshape(len(missing), -1)
            part = Batch(batch.features[lines], batch.text[lines], batch.groups[lines], windows, places)
            found = torch.stack([network.states(part) for network in networks]).chunk(len(missing), dim=1)
            known = known | {keys[at]: states.clone() for at, states in zip(missing, found, strict=True)}
        self._networks, self._windows = networks, {key: known[key] for key in keys}
        return torch.cat([known[key] for key in keys], dim=1).index_select(1, batch.homes)
