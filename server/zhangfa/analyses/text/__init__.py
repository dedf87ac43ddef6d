"""The text tools that the analyses share: one tokeniser, one set of word vectors, one training loop."""
