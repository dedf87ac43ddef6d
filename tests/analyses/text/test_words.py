import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from zhangfa.analyses.text.vectors import word_vectors
from zhangfa.analyses.text.words import cut, fold, sentences, tag


def test_sentences_end_at_stops_and_lines_but_not_in_numbers():
    text = "他说：“好。”增长3.5%！\n 下一段 \nIt works. See Fig. 2, e.g. here."
    assert sentences(text) == ["他说：“好。”", "增长3.5%！", "下一段", "It works.", "See Fig. 2, e.g. here."]


def test_width_case_and_script_do_not_matter():
    assert cut("ＢＥＲＴ與檔案　分類") == cut("bert与档案 分类")


@given(st.text(max_size=60) | st.text("檔案的 分類。！\nAb１", max_size=60))
def test_words_and_sentences_keep_their_places_and_lose_nothing(text):
    assert len(fold(text)) == len(text)
    assert all(fold(text)[start:].startswith(word) for word, _, start in tag(text))
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_related_words_have_nearer_vectors_even_when_unknown():
    vectors = word_vectors()
    assert "足球场地边线" not in vectors.rows
    football, basketball, bank, unknown = vectors.embed(["足球", "篮球", "银行", "足球场地边线"])
    assert football @ basketball > football @ bank + 0.3
    assert unknown @ football > unknown @ bank
    assert np.all(np.diff(vectors.idf(["的", "发展", "篮球"])) > 0)
