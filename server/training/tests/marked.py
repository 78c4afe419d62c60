"""Documents from text with the marks of `test-fixtures`: `[Ann|a]` is a noun phrase, and `{she|a}` an anaphor."""

import re

from referent_training.corpus import Document, Language

MARK = re.compile(r"([\[{])([^\[{|]+)\|([^\]}]+)[\]}]")


def document(language: Language, marked: str) -> Document:
    chains: dict[str, list[list[int]]] = {}
    labelled: Document = {"id": "", "lang": language, "text": MARK.sub(r"\2", marked), "anaphors": [], "others": []}
    removed = 0
    for mark in MARK.finditer(marked):
        bracket, words, label = mark.groups()
        span = [mark.start() - removed, mark.start() - removed + len(words)]
        removed += len(mark[0]) - len(words)
        if bracket == "{":
            labelled["anaphors"].append(span)
        if label in ("-", "x"):
            labelled["others"].append({"span": span, "use": "none"})
        elif "+" in label:
            members = [chains[member][0] for member in label.split("+") if member in chains]
            labelled["others"].append({"span": span, "use": "group", "referents": members})
        else:
            chains.setdefault(label[-1], []).append(span)
    return labelled | {"chains": list(chains.values())}
