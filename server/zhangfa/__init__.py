"""Zhangfa: paragraph roles and real styles for Word documents."""
