"""Puts the app together."""

from functools import partial

from flask import Flask

from zhangfa.startup import use_one_torch_thread
from zhangfa.web.admission import Admission
from zhangfa.web.config import Config
from zhangfa.web.errors import answer_errors
from zhangfa.web.guards import guard
from zhangfa.web.headers import with_headers
from zhangfa.web.pages import PagePath, pages
from zhangfa.web.requests import InMemoryRequest
from zhangfa.word.limits import MEGABYTE

_MOST_PARTS = 100  # well over what any call takes, so that too many documents get a message of their own


def create_app(config: Config) -> Flask:
    """Returns once the model is loaded, so that the first request is as quick as the rest."""
    from zhangfa.web.api import Api  # brings torch, which takes seconds to import

    use_one_torch_thread()
    app = Flask(__name__, static_folder=None)
    app.request_class = InMemoryRequest
    limit = config.upload_megabytes * MEGABYTE
    app.config.update(MAX_CONTENT_LENGTH=limit, MAX_FORM_MEMORY_SIZE=limit, MAX_FORM_PARTS=_MOST_PARTS)
    app.before_request(partial(guard, config))
    app.after_request(partial(with_headers, config))
    answer_errors(app, config.upload_megabytes)
    app.url_map.converters["page"] = PagePath
    app.register_blueprint(pages(config))
    api, admission = Api(config).blueprint(), Admission()
    api.before_request(admission.enter)
    api.teardown_request(admission.leave)
    app.register_blueprint(api)
    return app
