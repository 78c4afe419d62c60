"""The whole recipe, with a tiny encoder, on the texts of `test-fixtures`."""

import json
import shutil
from pathlib import Path
from random import Random

import onnx
import onnxruntime
import pytest
import torch
from marked import document
from safetensors.torch import save_file

from referent_training import bias, embedded, model
from referent_training.__main__ import UNFINISHED, main
from referent_training.batches import Sampler
from referent_training.corpus import LANGUAGES
from referent_training.export import OUTPUTS, export
from referent_training.losses import label_loss
from referent_training.paths import RESOLVER, Work
from referent_training.plan import Plan
from referent_training.recipe import run
from referent_training.targets import Row
from referent_training.tokens import PAD, START

pytestmark = pytest.mark.filterwarnings("ignore:.*labels are skipped")

WIDTH, LAYERS = 32, 2
STAGES = """
[[stages]]
name = "{name}"
start = "tiny"
rate = 3e-3
labelled = 3
lengths = [48, 200]
{more}
"""


def write_encoder(folder: Path) -> None:
    """Random weights, in the layout of the Hugging Face Hub."""
    folder.mkdir()
    tokenizer = shutil.copy(RESOLVER / "model/tokenizer.json", folder)
    rows = {"word": len(json.loads(Path(tokenizer).read_bytes())["model"]["vocab"]), "position": 514, "token_type": 1}
    torch.manual_seed(0)
    weights = {f"embeddings.{name}_embeddings.weight": torch.randn(count, WIDTH) for name, count in rows.items()}
    parts = {"embeddings.LayerNorm": torch.nn.LayerNorm(WIDTH)}
    for layer in (f"encoder.layer.{index}" for index in range(LAYERS)):
        for name in "self.query", "self.key", "self.value", "output.dense":
            parts[f"{layer}.attention.{name}"] = torch.nn.Linear(WIDTH, WIDTH)
        parts[f"{layer}.intermediate.dense"] = torch.nn.Linear(WIDTH, 4 * WIDTH)
        parts[f"{layer}.output.dense"] = torch.nn.Linear(4 * WIDTH, WIDTH)
        parts |= {f"{layer}.{name}.LayerNorm": torch.nn.LayerNorm(WIDTH) for name in ("attention.output", "output")}
    for name, part in parts.items():
        weights |= part.state_dict(prefix=f"roberta.{name}.")
    save_file(weights, folder / "model.safetensors")
    config = {"model_type": "xlm-roberta", "hidden_size": WIDTH, "num_hidden_layers": LAYERS, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(config))


def write_corpus(path: Path, documents: list) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(one)}\n" for one in documents))


def write_corpora(folder: Path) -> None:
    for language in LANGUAGES:
        files = sorted((RESOLVER.parents[1] / "test-fixtures" / language).glob("*.txt"))
        cases = [
            case.partition("\n")[2] for file in files for case in f"\n{file.read_text('utf-8')}".split("\n== ")[1:]
        ]
        documents = [document(language, case) for case in cases]
        write_corpus(folder / language / "passages.train.jsonl", documents)
        whole = {"id": "whole", "lang": language, "text": "\n".join(one["text"] for one in documents)}
        write_corpus(folder / language / "raw-fixtures.train.jsonl", [whole])


def arguments(root: Path, work: Path, plan: Path | None = None) -> list[str]:
    return [str(plan or root / "plan.toml"), str(root / "corpora"), str(work), "--output", str(work / "out")]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A plan and its corpora, and the folder `work` of a finished run."""
    torch.set_num_threads(1)
    root = tmp_path_factory.mktemp("recipe")
    write_encoder(root / "encoder")
    write_corpora(root / "corpora")
    student = 'steps = 6\nraw = 2\nteachers = ["first", "second"]\nlocal_layers = 1'
    stages = {"first": "steps = 40", "second": "steps = 2", "reader": student}
    plan = "".join(STAGES.format(name=name, more=more) for name, more in stages.items())
    (root / "plan.toml").write_text(f"encoders.tiny = '{root / 'encoder'}'\n{plan}")
    assert main(arguments(root, root / "work")) == 0
    return root


@pytest.fixture
def untrained(root, tmp_path):
    """A copy of the finished run, without its last stage."""
    return Path(shutil.copytree(root / "work", tmp_path / "work", ignore=shutil.ignore_patterns("reader.*", "out")))


def test_training_lowers_the_loss(root):
    work, plan = Work(root / "work"), Plan.read(root / "plan.toml")
    sampler = Sampler(work.tables, {})
    batches = [sampler.batch(plan.stages[0], Random(seed), torch.device("cpu")) for seed in range(8)]
    before, after = (
        sum(label_loss(reader(batch[Row.ID], batch.chunks), batch).item() for batch in batches)
        for reader in (model.load(work.model("tiny")), model.load(work.model("first")))
    )
    assert after < 0.8 * before


def test_our_own_labels_are_trained_on(root):
    assert "ko/written-own" in {name for name, _ in Sampler(Work(root / "work").tables, {}).labelled.documents}


def test_a_run_that_is_stopped_after_every_step_gives_the_same_model(root, untrained):
    statuses = [main([*arguments(root, untrained), "--minutes", "0"]) for _ in range(7)]
    assert statuses == [UNFINISHED] * 6 + [0]
    for name in "out/reader.onnx", "out/reader.data", "out/tokenizer.json":
        assert (untrained / name).read_bytes() == (root / "work" / name).read_bytes()


def test_a_checkpoint_of_other_settings_is_refused(root, untrained, capsys):
    assert not run(Plan.read(root / "plan.toml"), root / "corpora", Work(untrained), untrained / "out", lambda: True)
    changed = untrained / "plan.toml"
    changed.write_text((root / "plan.toml").read_text().replace("steps = 6", "steps = 7"))
    assert main(arguments(root, untrained, changed)) == 1
    assert "reader.checkpoint was made with other settings" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("raw = 2", "rwa = 2", "rwa"),
        ("raw = 2", 'raw = "two"', "raw"),
        ("steps = 6", "steps = 0", "steps"),
        ('"second"]', '"third"]', "reader needs third"),
        ("raw = 2", "distil_labelled = false", "gives its teachers no windows"),
        ('"second"]', '"embedded"]', "is not the embedded reader's"),
        ("local_layers = 1", "", "the last stage needs local_layers"),
        ("local_layers = 1", "local_layers = 2", "fewer than the 2"),
    ],
)
def test_a_faulty_plan_gets_a_clear_error(root, untrained, capsys, right, wrong, message):
    faulty = untrained / "plan.toml"
    faulty.write_text((root / "plan.toml").read_text().replace(right, wrong))
    assert main(arguments(root, untrained, faulty)) == 1
    assert message in capsys.readouterr().err


def test_the_project_plans_are_well_formed():
    plans = [Plan.read(path) for path in (Path(__file__).parents[1] / "plans").glob("*.toml")]
    assert plans and all(plan.stages[-1].local_layers for plan in plans)


def test_the_export_reads_chunk_by_chunk_as_the_reader_was_trained_to(root):
    reader = model.load(Work(root / "work").model("reader"))
    session = onnxruntime.InferenceSession(root / "work/out/reader.onnx")
    chunks = torch.arange(10, 100).split([20, 45, 25])
    # ONNX Runtime wants every input, even that of the graph which is not run.
    feed = {"window": torch.zeros(1, 1, WIDTH).numpy()}
    states = []
    for chunk in chunks:
        feed["ids"] = torch.tensor([[START, *chunk]], dtype=torch.int32).numpy()
        states.append(torch.from_numpy(session.run(["states"], feed)[0])[:, bool(states) :])
    exported = session.run(OUTPUTS, feed | {"window": torch.cat(states, 1).numpy()})

    ids = torch.tensor([[START, *torch.cat(chunks), PAD, PAD]])
    numbers = torch.tensor([[0, *(number for number, chunk in enumerate(chunks) for _ in chunk), 0, 0]])
    for name, ours, theirs in zip(OUTPUTS, reader(ids, numbers), exported, strict=False):
        unpadded = ours[:, : theirs.shape[1], : theirs.shape[2]]
        torch.testing.assert_close(torch.from_numpy(theirs), unpadded, atol=0.1, rtol=0.02, msg=name)


def test_the_export_has_the_form_of_the_embedded_reader(root):
    def form(path):
        graph = onnx.load(path).graph
        return [value.name for value in (*graph.input, *graph.output)], {node.op_type for node in graph.node}

    assert form(root / "work/out/reader.onnx") == form(RESOLVER / "model/reader.onnx")


def test_the_embedded_reader_is_restored_whole(tmp_path):
    export(embedded.restore(RESOLVER / "model/reader.onnx"), tmp_path / "reader.onnx")
    assert (tmp_path / "reader.data").read_bytes() == (RESOLVER / "model/reader.data").read_bytes()


def test_training_can_go_on_from_the_embedded_reader(root, tmp_path):
    more = 'steps = 1\nraw = 1\nteachers = ["embedded"]\ndistil_labelled = false\nlocal_layers = 8\nfrozen_layers = 11'
    (tmp_path / "plan.toml").write_text(STAGES.format(name="reader", more=more).replace("tiny", "embedded"))
    work = Work(tmp_path / "work")
    shutil.copytree(root / "work/tables", work.tables)
    assert main(arguments(root, work.folder, tmp_path / "plan.toml")) == 0
    before, after = (model.load(work.model(name)).layers for name in ("embedded", "reader"))
    assert before[10].up.weight.equal(after[10].up.weight) and not before[11].up.weight.equal(after[11].up.weight)


def test_bias_is_measured_by_gender_and_by_stereotype(tmp_path):
    def asked(text, genre):
        return {"lang": "en", "text": text, "genre": genre, "questions": [{"pronoun": [0, text.index(" ")]}]}

    write_corpus(tmp_path / "en/gap.test.jsonl", [asked(text, "wiki") for text in ("He ran.", "Her cat.", "His dog.")])
    write_corpus(tmp_path / "en/winobias.test.jsonl", [asked("She ran.", genre) for genre in ("pro", "anti")])
    sizes = {name: len(documents) for name, documents in bias.groups(tmp_path).items()}
    assert sizes == {"gap.masculine": 2, "gap.feminine": 1, "winobias.pro": 1, "winobias.anti": 1}
