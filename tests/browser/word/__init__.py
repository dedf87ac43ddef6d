"""A simulated Word, backed by a real .docx. It shares no code with zhangfa; `host.py` says how to use it.

It holds our beliefs about Word and cannot confirm them: docs/word.md lists what only real Word can.
"""
