"""Definition encoders. Each maps a batch of definitions to points in a target space.

BoW and RNN read rows of word numbers, filled out on the right with PADDING.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

PADDING = -1
LSTM_UNITS = 512


class Inputs(nn.Module):
    """Pretrained word vectors, plus a learned correction for each word.

    At rank 0 the inputs are frozen. At the vectors' own rank they are fully learned.
    """

    pretrained: Tensor

    def __init__(self, pretrained: Tensor, rank: int) -> None:
        super().__init__()
        words, dimensions = pretrained.shape
        self.register_buffer("pretrained", pretrained, persistent=False)
        self.rank = min(rank, dimensions)
        self.is_learned = self.rank == dimensions
        self.corrections = nn.Parameter(torch.zeros(words, self.rank), self.rank > 0)
        basis = torch.eye(dimensions) if self.is_learned else torch.randn(self.rank, dimensions)
        self.basis = nn.Parameter(functional.normalize(basis), 0 < self.rank < dimensions)

    def forward(self, words: Tensor) -> Tensor:
        distinct, places = torch.unique(words.clamp(min=0), return_inverse=True)
        vectors = self.pretrained[distinct]
        if self.rank:
            corrections = functional.embedding(distinct, self.corrections, sparse=True)
            vectors = vectors + (corrections if self.is_learned else corrections @ self.basis)
        return functional.embedding(places, vectors)


class BagOfWords(nn.Module):
    """The mean of the words' vectors, then one affine layer."""

    def __init__(self, inputs: Inputs, dropout: float) -> None:
        super().__init__()
        dimensions = inputs.pretrained.shape[1]
        self.inputs, self.dropout = inputs, dropout
        self.output = nn.Linear(dimensions, dimensions)
        # Training starts from the additive baseline.
        nn.init.eye_(self.output.weight)
        nn.init.zeros_(self.output.bias)

    def forward(self, words: Tensor) -> Tensor:
        words = _drop_words(words, self.dropout * self.training)
        rows, places = (words != PADDING).nonzero(as_tuple=True)
        vectors = self.inputs(words[rows, places])
        sums = vectors.new_zeros(len(words), vectors.shape[1]).index_add(0, rows, vectors)
        outputs: Tensor = self.output(sums / rows.bincount()[:, None])
        return outputs


class Recurrent(nn.Module):
    """The last state of a one-layer LSTM, then one affine layer."""

    def __init__(self, inputs: Inputs, dropout: float) -> None:
        super().__init__()
        dimensions = inputs.pretrained.shape[1]
        self.inputs, self.dropout = inputs, dropout
        self.scale = dimensions**0.5  # gives a unit vector's elements a variance of 1
        self.lstm = nn.LSTM(dimensions, LSTM_UNITS, batch_first=True)
        self.output = nn.Linear(LSTM_UNITS, dimensions)
        # It too starts near the additive baseline, which saves many epochs: the forget gate is
        # open, and the cells add up the inputs.
        with torch.no_grad():
            from_input, recurrent, bias, _ = self.lstm.parameters()
            bias.chunk(4)[1].fill_(2.0)
            for weight in (from_input, recurrent, self.output.weight):
                weight.mul_(0.3)
            from_input.chunk(4)[2].diagonal().add_(0.4)
            self.output.weight.diagonal().add_(1.0)

    def forward(self, words: Tensor) -> Tensor:
        words = _drop_words(words, self.dropout * self.training)
        lengths = (words != PADDING).sum(1)
        states, _ = self.lstm(self.scale * self.inputs(words[:, : int(lengths.max())]))
        outputs: Tensor = self.output(states[torch.arange(len(words)), lengths - 1].float())
        return outputs


class Head(nn.Module):
    """From a frozen sentence encoder's unit vector: an affine layer beside one hidden layer."""

    def __init__(self, features: int, hidden: int, dimensions: int, dropout: float) -> None:
        super().__init__()
        self.scale = features**0.5
        self.hidden = nn.Linear(features, hidden)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(features + hidden, dimensions)

    def forward(self, vectors: Tensor) -> Tensor:
        vectors = self.scale * vectors
        hidden = self.dropout(self.hidden(vectors).relu())
        outputs: Tensor = self.output(torch.cat([vectors, hidden], 1))
        return outputs


Encoder = BagOfWords | Recurrent | Head


def _drop_words(words: Tensor, share: float) -> Tensor:
    """Leave out about this share of each row's words, but never all, and close the gaps."""
    if not share:
        return words
    draws = torch.rand(words.shape) * (words != PADDING)
    dropped = (draws < share) & (draws < draws.max(1, keepdim=True).values)
    return words.masked_fill(dropped, PADDING).gather(1, dropped.argsort(dim=1, stable=True))
