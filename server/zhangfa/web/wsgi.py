"""For a team's host: `gunicorn zhangfa.web.wsgi:app`, configured by environment variables."""

import os
from pathlib import Path

from zhangfa.web import Config, create_app
from zhangfa.web.config import UPLOAD_MEGABYTES, token_needed


def _from_environment() -> Config:
    # The app cannot see where gunicorn listens, and behind a proxy every client looks local.
    if not (token := os.environ.get("ZHANGFA_TOKEN")):
        raise token_needed()
    office_js = os.environ.get("ZHANGFA_OFFICE_JS")
    return Config(
        token=token,
        office_js=Path(office_js) if office_js else None,
        upload_megabytes=int(os.environ.get("ZHANGFA_UPLOAD_MB") or UPLOAD_MEGABYTES),
    )


app = create_app(_from_environment())
