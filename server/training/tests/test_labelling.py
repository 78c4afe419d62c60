"""The labelling tools, from a raw corpus to training documents."""

import json
import sys
from dataclasses import replace

import pytest

from referent_training.labelling import agreement, composed, documents
from referent_training.labelling.__main__ import main
from referent_training.labelling.answers import label, label_batch
from referent_training.labelling.cutting import cut, telling_sentences
from referent_training.labelling.passage import LabelError, Passage, Place, load
from referent_training.labelling.store import LABELS
from referent_training.labelling.written import example

SISTERS = "Ann met Bea at the mill. *She waved, and the mill cat followed *her. *It rained on *them."

# Links each "she" to the first word, unsurely if the text says "perhaps". Salience links to nothing after "but".
FAKE_PRODUCT = """
import json, re, sys
for name in sys.argv[6:]:
    text = open(name, encoding="utf-8").read()
    mentions = [{"id": 0, "entity": 0, "start": 0, "end": 3}]
    for n, m in enumerate(re.finditer(r"\\b[Ss]he\\b", text), 1):
        mentions.append({"id": n, "entity": 0, "start": m.start(), "end": m.end(),
                         "antecedent": [] if "salience" in sys.argv and "but" in text else [0],
                         "probability": 0.6 if "perhaps" in text else 1.0})
    print(json.dumps({"file": name, "mentions": mentions}))
"""


def passage(source, language="en"):
    """A passage and its text. A star comes before each anaphor, which ends at a space, a stop or a bar."""
    text, *parts = source.split("*")
    anaphors = []
    for part in parts:
        word = part.replace("|", " ").replace(".", " ").split()[0]
        anaphors.append((len(text), len(text) + len(word)))
        text += part.replace("|", "")
    return Passage(Place(f"{language}/raw-tales", "tale", 0, len(text), ""), anaphors), text


def chains(source, answers, language="en"):
    unlabelled, text = passage(source, language)
    return [[text[start:end] for start, end in chain] for chain in label(unlabelled, text, answers).chains]


def test_a_phrase_matches_whole_words_whatever_its_first_letter():
    found = chains("The cat saw the cats. *It hid, as the cat did.", "1 = the cat")
    assert found == [["The cat", "It", "the cat"]]


def test_a_phrase_inside_a_longer_one_is_skipped_unless_picked_or_a_possessor():
    source = "Lee met Mrs. Lee and Lee's son. *She knew *him and *him."
    others = "1 = Mrs. Lee\n2 = Lee's son\n"
    assert chains(source, f"{others}3 = Lee")[2] == ["Lee", "Lee", "him"]
    assert chains(source, f"{others}3 = Lee#1,2,3")[2] == ["Lee", "Lee", "Lee", "him"]


def test_a_korean_phrase_is_not_found_in_a_plural_or_a_longer_word():
    assert chains("왕이 여왕과 왕들을 만났다. *그|는 웃었다.", "1 = 왕", "ko") == [["왕", "그"]]


def test_anaphors_outside_the_chains_keep_their_use_and_referents():
    unlabelled, text = passage(SISTERS)
    labelled = label(unlabelled, text, "4 + Ann | Bea\n3 -\n1 ? Bea | Ann\n2 =")
    others = [(other.use, [text[start:end] for start, end in other.referents]) for other in labelled.others]
    assert others == [("ambiguous", ["Bea", "Ann"]), ("none", []), ("group", ["Ann", "Bea"])]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("## 1\n1 2 = Ann\n3 -", "passage 1: no answer for anaphor 4"),
        ("## 1\n1 2 = Ann\n2 3 4 -", "repeated or unknown anaphor 2"),
        ("## 1\n1 2 3 4 5 -", "repeated or unknown anaphor 5"),
        ("## 1\n1 2 = Anna\n3 4 -", "`Anna` is not in the passage"),
        ("## 1\n1 2 = the mill#3\n3 4 -", "has it 2 times"),
        ("## 1\n1 = Ann\n2 = Ann\n3 4 -", "`Ann` is given to two entities"),
        ("## 1\n1 2 = She\n3 4 -", "part of an anaphor"),
        ("## 1\n1 2 3 -\n4 + Ann", "needs two phrases"),
        ("## 1\n1 2 3 4 - Ann", "nothing may follow"),
        ("## 1\nAnn = 1", "is not numbers"),
        ("## 2\n1 -", "no answer for passage 1"),
        ("1 2 3 4 -", "must open with a heading"),
    ],
)
def test_faulty_answers_are_refused(answers, message):
    unlabelled, text = passage(SISTERS)
    with pytest.raises(LabelError, match=message):
        label_batch([unlabelled], [text], answers)


def test_passages_start_at_paragraphs_and_avoid_labelled_sentences():
    text = "The mill stood idle. Nobody came. Rats did.\nThis one was labelled before. So on.\nThe river ran dry. End."
    taken = telling_sentences(["This one was  labelled before. End."])
    passages = [text[start:end] for start, end in cut(text, 30, taken, covered=[(len(text) - 2, len(text))])]
    assert passages == ["The mill stood idle. Nobody came.", "The river ran dry."]


def test_agreement_forgives_a_phrase_cut_differently_but_not_another_referent():
    unlabelled, text = passage(SISTERS)
    first = label(unlabelled, text, "1 = Ann\n2 = Bea\n3 = the mill cat\n4 + Ann | Bea")
    second = label(unlabelled, text, "1 2 = Ann\n3 = cat\n4 -")
    pairs = agreement.pair([first], [second])
    assert [a.agrees_with(b) for a, b in pairs] == [True, False, True, False]
    assert agreement.kappa(pairs) == pytest.approx((3 / 4 - 9 / 16) / (1 - 9 / 16))
    with pytest.raises(LabelError, match="same batch"):
        agreement.pair([first], [replace(second, anaphors=[])])


def test_a_written_example_counts_every_mention_and_offers_the_nearest():
    text, question = example("A [A Ann] rang. [B Bea] let [A the vet] in, and {she} unpacked.")
    words = {key: [text[start:end] for start, end in question[key]] for key in ("right", "wrong", "candidates")}
    assert words == {"right": ["Ann", "the vet"], "wrong": ["Bea"], "candidates": ["Bea", "the vet"]}
    assert text[slice(*question["pronoun"])] == "she"


@pytest.mark.parametrize("line", ["[A a] [B b] {c}", "A [A a] {c}", "? [A a] [B b] {c} {d}", "B [A a] [B b] {c} [A"])
def test_a_malformed_written_example_is_refused(line):
    with pytest.raises(LabelError):
        example(line)


def write_corpus(path, texts):
    rows = [{"id": f"tale-{n}", "lang": "en", "genre": "fiction", "text": text} for n, text in enumerate(texts)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


class Project:
    """A small corpus, a stand-in for the product, and the commands run on them."""

    def __init__(self, root):
        self.root, self.corpora, self.labels = root, root / "corpora", root / "labels"
        self.raw = self.corpora / "en/raw-tales.train.jsonl"
        held_out = "Eve ran, but perhaps she had to."
        tales = ["Ann sang and then she slept.", "Bea left, but she came back.", "Cat hid, or perhaps she fled."]
        write_corpus(self.raw, [*tales, held_out])
        write_corpus(self.corpora / "en/passages.test.jsonl", [held_out])
        (root / "referent").write_text(f"#!{sys.executable}{FAKE_PRODUCT}")
        (root / "referent").chmod(0o755)

    def run(self, *args):
        main([*map(str, args), "--corpora", str(self.corpora), "--labels", str(self.labels)])

    def batch(self, name, source="raw-tales"):
        options = ["--length", 30, "--pronouns", 1, "--keep", 1, "--referent", self.root / "referent"]
        self.run("batch", "en", source, "--out", self.root / name, *options)
        return (self.root / f"{name}-01.txt").read_text(encoding="utf-8")

    def answer(self, name, answers, *options):
        (self.root / f"{name}-01.ans").write_text(answers, encoding="utf-8", newline="")
        self.run("check", self.root / f"{name}-01.ans", *options)


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    assert project.batch("first") == "## 1\nBea left, but ⟦she1⟧ came back.\n"
    project.answer("first", "\ufeff## 1\r\n1 = Bea\r\n")
    return project


def test_stored_labels_hold_no_text_and_come_back_as_documents(project):
    project.answer("first", "## 1\n1 -", "--second")
    assert "Bea" not in (project.labels / "en/passages/first-01.jsonl").read_text()
    assert list(documents(project.corpora, project.labels)) == [
        {
            "corpus": "en/passages",
            "id": "tale-1#0-28",
            "lang": "en",
            "genre": "fiction",
            "text": "Bea left, but she came back.",
            "chains": [[[0, 3], [14, 17]]],
            "anaphors": [[14, 17]],
            "others": [],
        }
    ]


def test_the_next_batch_takes_the_next_most_doubted(project):
    assert "Cat hid" in project.batch("next")


def test_only_raw_training_text_is_batched(project):
    write_corpus(project.corpora / "en/gum.train.jsonl", ["Dot swam until she was tired."])
    with pytest.raises(SystemExit, match="no raw training corpus named en/gum"):
        project.batch("next", "gum")


def test_a_changed_corpus_is_an_error_and_an_absent_one_a_warning(project):
    project.raw.write_text(project.raw.read_text().replace("Bea", "Bee"))
    with pytest.raises(LabelError, match="en/raw-tales has changed"):
        list(documents(project.corpora, project.labels))
    project.raw.unlink()
    with pytest.warns(UserWarning, match="no en/raw-tales.train"):
        assert list(documents(project.corpora, project.labels)) == []


def test_a_composed_passage_has_nested_mentions_groups_and_paragraphs():
    line = "[Ann|a] met [{her|a} aunt|b]. ¶ {It|-} rained on {them|a+b}, and {she|b?a} ran."
    assert composed.passage(line, "en") == {
        "id": "",
        "lang": "en",
        "genre": "passage",
        "text": "Ann met her aunt.\nIt rained on them, and she ran.",
        "chains": [[[0, 3], [8, 11]], [[8, 16]]],
        "anaphors": [[8, 11], [18, 20], [31, 35], [41, 44]],
        "others": [
            {"span": [18, 20], "use": "none"},
            {"span": [31, 35], "use": "group", "referents": [[0, 3], [8, 16]]},
            {"span": [41, 44], "use": "ambiguous", "referents": [[8, 16], [0, 3]]},
        ],
    }


@pytest.mark.parametrize(
    "line", ["[Ann|a] ran.", "[Ann|a} {she|a}", "[Ann {she|a}", "[Ann|-] {she|a}", "[Ann|a] {they|a+b}", "{she}"]
)
def test_a_malformed_composed_passage_is_refused(line):
    with pytest.raises(LabelError):
        composed.passage(line, "en")


@pytest.mark.filterwarnings("ignore:.*labels are skipped")
def test_the_projects_own_labels_are_well_formed(tmp_path):
    texts = [document["text"] for document in documents(tmp_path)]
    assert texts and len(set(texts)) == len(texts)
    for stored in (stored for path in LABELS.glob("*/*/*.jsonl") for stored in load(path)):
        answered = [span for chain in stored.chains for span in chain] + [other.span for other in stored.others]
        assert all(answered.count(anaphor) == 1 for anaphor in stored.anaphors)
