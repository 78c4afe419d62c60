"""From labelled text to the windows that the reader is trained on."""

import re
from random import Random

import numpy as np
import pytest
import torch
from marked import document
from tokenizers import Tokenizer

from referent_training import they
from referent_training.batches import CHUNK, chunks, in_prose, stack
from referent_training.losses import right_links
from referent_training.paths import RESOLVER
from referent_training.swaps import twin
from referent_training.targets import UNKNOWN, USES, Row, targets
from referent_training.tokens import BREAK, Boundary, tokenize

TOKENIZER = Tokenizer.from_file(str(RESOLVER / "model/tokenizer.json"))


def table_of(labelled):
    return targets(labelled, tokenize(TOKENIZER, labelled["lang"], labelled["text"]))


def pieces(ids):
    return [TOKENIZER.id_to_token(int(id_)).lstrip("▁") for id_ in ids]


def links(labelled, row=Row.WANTS):
    """The right links of each labelled anaphor."""
    batch = stack([table_of(labelled)], Random(0), torch.device("cpu"))
    right, _ = right_links(batch, batch[row])
    words = np.array(pieces(batch[Row.ID][0]))
    asked = (batch[Row.ANAPHOR][0] == 1) & (batch[row][0] != UNKNOWN)
    return {words[at]: list(words[right[0, at].numpy()]) for at in np.flatnonzero(asked)}


@pytest.mark.parametrize(
    ("language", "marked", "expected"),
    [
        ("en", "[The man in the hat|a] said {he|a} lost {his|a} way.", {"he": ["man"], "his": ["man", "he"]}),
        ("en", "[Ann and Sue|a]—so glad—said {they|a} won—{it|-} rained.", {"they": ["and"], "it": ["<s>"]}),
        ("en", "Before {she|a} left, [Ann|a] called.", {"she": ["Ann"]}),
        ("zh", "[老師|a]來了。\n{她|a}笑了。", {"她": ["老师"]}),
        ("ko", "[친구|a] 한 명이 왔다. {그녀|a}도 웃었다.", {"그녀": ["친구"]}),
    ],
)
def test_anaphors_link_to_the_anchors_of_their_chain(language, marked, expected):
    assert links(document(language, marked)) == expected


def test_a_group_links_to_both_members():
    labelled = document("en", "[Ann|a] met [Tom|b] and {they|a+b} left.")
    assert [links(labelled, row) for row in (Row.WANTS, Row.ALSO)] == [{"they": ["Ann"]}, {"they": ["Tom"]}]


def test_a_question_accepts_any_repeat_of_its_name():
    question = {"pronoun": [29, 31], "right": [[0, 3]], "wrong": [[8, 11]], "ambiguous": False}
    labelled = {"lang": "en", "text": "Tom met Bob. Then Tom said - he won.", "questions": [question]}
    assert links(labelled) == {"he": ["Tom", "Tom"]}
    assert list(table_of(labelled)[Row.USE]).count(USES.index("entity")) == 1


@pytest.mark.parametrize(
    ("language", "plain", "other"),
    [("en", 'He said, "It\'s late."', "He said, “It’s late.”"), ("zh", "他说:“这里很热!”", "他說：「這裡很熱！」")],
)
def test_the_style_of_quotes_and_script_changes_no_token(language, plain, other):
    assert list(tokenize(TOKENIZER, language, plain).ids) == list(tokenize(TOKENIZER, language, other).ids)


def test_sentences_and_paragraphs_are_boundaries():
    tokens = tokenize(TOKENIZER, "en", "Mr. Lee left. “Go!” She\nwent.\n\nThen rain fell.")
    assert pieces(tokens.ids[tokens.boundaries == Boundary.SENTENCE]) == ["“", "She"]
    assert pieces(tokens.ids[tokens.boundaries == Boundary.PARAGRAPH]) == ["Mr", "Then"]


def test_chunks_are_bounded_and_start_at_sentences():
    boundaries = table_of(document("en", "Ann said that she would go to the harbour. " * 40))[Row.BOUNDARY]
    for seed in range(20):
        numbers = chunks(boundaries, Random(seed))
        assert np.bincount(numbers).max() <= CHUNK
        assert boundaries[np.flatnonzero(np.diff(numbers)) + 1].all()


def test_an_example_is_set_between_sentences_anywhere_in_prose():
    example = table_of(document("en", "[Ann|a] said {she|a} won."))
    prose = table_of(document("en", "Rain fell. " * 10))
    windows = [in_prose([example], prose, Random(seed)) for seed in range(30)]
    starts = [np.flatnonzero(window[Row.CHAIN] != UNKNOWN)[0] for window in windows]
    assert len(set(starts)) > 5
    assert all(prose[Row.BOUNDARY, start] for start in starts)
    assert any(list(window[Row.ID]).count(BREAK) == 1 for window in windows)


def test_examples_that_share_a_window_keep_their_chains_apart():
    example = table_of(document("en", "[Ann|a] told [Bea|b] that {she|a} had won."))
    unchanged = example.copy()
    window = in_prose([example] * 3, table_of(document("en", "Rain fell. " * 10)), Random(0))
    chains, wanted = (window[row][window[row] != UNKNOWN] for row in (Row.CHAIN, Row.WANTS))
    assert list(chains) == list(wanted) == [0, 1, 0, 2, 3, 2, 4, 5, 4]
    assert (example == unchanged).all()


def chain_words(labelled):
    return [[labelled["text"][start:end] for start, end in chain] for chain in labelled["chains"]]


def test_a_twin_has_other_names_throughout_and_keeps_its_labels():
    labelled = document(
        "en", "[Elizabeth|a] saw [Mr. Lee|b]. {He|b} gave {her|a} a cup, and [Elizabeth|a] thanked {him|b}."
    )
    (name, her, again), man = chain_words(twin(labelled, Random(0), flip=False))
    assert name == again != "Elizabeth"
    assert (her, man) == ("her", ["Mr. Lee", "He", "him"])


@pytest.mark.parametrize(
    ("language", "text", "flipped"),
    [
        ("en", "She gave her book to her, and his aunt took his.", "He gave his book to him, and her uncle took hers."),
        ("zh", "她的父親說他們和其他人都來。", "他的母亲说他们和其他人都来。"),
        ("ko", "그녀는 딸에게 딸기를 주었다.", "그는 아들에게 딸기를 주었다."),
    ],
)
def test_a_flipped_twin_has_the_other_genders(language, text, flipped):
    assert twin(document(language, text), Random(0), flip=True)["text"] == flipped


def test_a_korean_name_still_fits_its_particle():
    for seed in range(10):
        [[name, _]] = chain_words(twin(document("ko", "[김민수|a]는 {그|a}의 집에 갔다."), Random(seed), flip=False))
        assert name != "김민수" and name[0] == "김" and (ord(name[-1]) - ord("가")) % 28 == 0


def rewritings(marked):
    """Over several draws, each rewritten text with its names left out."""
    examples = [one for seed in range(10) for one in they.examples(document("en", marked), Random(seed))]
    return {
        re.sub(r"\w+(?= and |$)", "X", chain_words(one)[0][0]) + one["text"][one["chains"][0][0][1] :]
        for one in examples
    }


def test_he_and_she_are_rewritten_as_they_for_a_pair_and_for_one_person():
    marked = "Rain fell. [Ann Lee|a] was out. {She|a} has lost {her|a} key. Night came."
    assert rewritings(marked) == {"X and X were out. They have lost their key.", "X was out. They have lost their key."}


@pytest.mark.parametrize(
    "marked",
    ["[Ann|a] said {she|a} likes tea.", "[The cook|a] said {she|a} left.", "[Ann|a] told them that {she|a} left."],
)
def test_what_would_not_read_well_as_they_is_left_out(marked):
    assert not rewritings(marked)
