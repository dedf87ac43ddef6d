"""A biaffine dependency parser for rjieba's words and tags."""

from zhangfa.analyses.summarize.parsing.model import Parser, open_parser, parser_bytes
from zhangfa.analyses.summarize.parsing.scoring import evaluate_parser
from zhangfa.analyses.summarize.parsing.training import train_parser
from zhangfa.analyses.summarize.parsing.treebank import Arc

__all__ = ["Arc", "Parser", "evaluate_parser", "open_parser", "parser_bytes", "train_parser"]
