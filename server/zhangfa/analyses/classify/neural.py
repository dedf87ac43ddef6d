"""Trains the published network, on a frozen encoder's output or together with the encoder."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from zhangfa.analyses.classify.encoded import Encoded
from zhangfa.analyses.classify.encoder import Encoder, has_fast_halves
from zhangfa.analyses.classify.linear import Labels
from zhangfa.analyses.classify.network import MultiScaleNetwork
from zhangfa.analyses.classify.settings import Settings
from zhangfa.analyses.text.loop import Schedule, choose_device, fit, padded
from zhangfa.analyses.text.progress import Progress
from zhangfa.analyses.text.vectors import Matrix

_BATCH = 16
_ENCODER_RATE = 2e-5
_SMOOTHING = 0.1
_EXAMPLES_SEEN = 16_000
_FEWEST_EPOCHS, _MOST_EPOCHS = 3, 12


def train_network(
    encoder: Encoder,
    inputs: Encoded | Sequence[str],
    labels: Labels,
    split: tuple[Sequence[int], Sequence[int]],
    settings: Settings,
    progress: Progress,
) -> tuple[MultiScaleNetwork, Matrix]:
    """With texts for inputs the encoder learns too. Also returns the scores of the held-out examples."""
    (taught, held_out), device = split, choose_device(settings.device)
    torch.manual_seed(settings.seed)
    network = MultiScaleNetwork(encoder.width, int(labels.max()) + 1, settings.architecture).to(device)
    learner, groups = nn.ModuleList([network]), None
    if isinstance(inputs, Encoded):
        tokens, lengths = [], inputs.lengths
    else:
        tokens = [encoder.tokens(text) for text in inputs]
        lengths = list(map(len, tokens))
        learner.append(encoder.model.to(device).requires_grad_())
        groups = [
            {"params": network.parameters()},
            {"params": encoder.model.parameters(), "lr": _ENCODER_RATE},
        ]

    def scores_of(batch: Sequence[int]) -> Tensor:
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_halves(device)):
            if isinstance(inputs, Encoded):
                outputs, mask = padded([inputs[at] for at in batch], device)
            else:
                ids, mask = padded([tokens[at] for at in batch], device)
                outputs = encoder.model(ids, attention_mask=mask).last_hidden_state
            scores: Tensor = network(outputs, mask)[0]
        return scores

    def loss_of(batch: Sequence[int]) -> Tensor:
        truth = torch.from_numpy(labels[list(batch)]).to(device)
        return functional.cross_entropy(scores_of(batch), truth, label_smoothing=_SMOOTHING)

    @torch.no_grad()
    def held_out_scores() -> Matrix:
        order = sorted(range(len(held_out)), key=lambda at: lengths[held_out[at]])
        batches = (
            [held_out[at] for at in order[start : start + _BATCH]] for start in range(0, len(order), _BATCH)
        )
        scores: Matrix = torch.cat([scores_of(batch) for batch in batches]).cpu().numpy()[np.argsort(order)]
        return scores

    # The rate decays to nothing, so the last epoch is the best; the held-out examples are left for the mix.
    epochs = settings.epochs or min(max(round(_EXAMPLES_SEEN / len(taught)), _FEWEST_EPOCHS), _MOST_EPOCHS)
    schedule = Schedule(epochs, _BATCH, seed=settings.seed)
    fit(
        learner, list(taught), loss_of, schedule, length=lengths.__getitem__, groups=groups, progress=progress
    )
    learner.requires_grad_(False)
    return network, held_out_scores()
