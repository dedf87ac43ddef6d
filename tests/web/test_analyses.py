from tests.analyses.classify.archive import examples, text
from tests.docx_builder import docx, p
from tests.web.calls import Caller
from zhangfa.analyses.classify.settings import Settings
from zhangfa.analyses.classify.storage import classifier_bytes
from zhangfa.analyses.classify.teaching import teach
from zhangfa.api.learning import Workspace


def test_the_server_takes_up_a_classifier_that_was_taught_while_it_ran(tmp_path):
    caller, document = Caller(tmp_path), docx("".join(map(p, text("人事", 50).split("\n"))))
    assert caller.send("/classify", document).json["taught"] is False
    Workspace(tmp_path).classifier.write_bytes(
        classifier_bytes(teach(examples(), Settings("light")).classifier)
    )
    assert caller.send("/classify", document).json["category"] == "人事"


def test_an_empty_document_has_no_category(tmp_path):
    answer = Caller(tmp_path).send("/classify", docx(p())).json
    assert (answer["category"], answer["unsure"]["code"], answer["categories"]) == (None, "empty", [])
