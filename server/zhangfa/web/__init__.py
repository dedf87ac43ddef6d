"""The Flask app: the task pane, the browser page and the JSON API, from one origin."""

from zhangfa.web.app import create_app
from zhangfa.web.config import Config

__all__ = ["Config", "create_app"]
