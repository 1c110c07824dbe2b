"""The screening methods, each a combination of named parts."""

from dataclasses import dataclass
from typing import Literal

from ...common.errors import InvalidInput

Representation = Literal["words+vectors", "words", "vectors", "atal", "pvtd"]
Classifier = Literal["ridge", "svm", "hbm", "ridge+hbm", "chance"]
Selection = Literal["certainty", "uncertainty", "fastread"]


@dataclass(frozen=True)
class Method:
    """FASTREAD also sets the balancing: it undersamples where the others weight the classes."""

    name: str
    summary: str
    representation: Representation
    classifier: Classifier
    selection: Selection

    @property
    def live(self) -> bool:
        """ATAL and PV-TD train an encoder on the whole collection: too slow beside a reviewer."""
        return self.representation not in ("atal", "pvtd")

    @property
    def trains_hbm(self) -> bool:
        return self.classifier in ("hbm", "ridge+hbm")

    @property
    def needs_vectors(self) -> bool:
        return self.representation not in ("words", "pvtd")


_MODELS: dict[str, tuple[str, Representation, Classifier]] = {
    "hbm": ("The Hierarchical BERT Model", "words+vectors", "hbm"),
    "roberta": ("An SVM on the frozen encoder's vectors", "vectors", "svm"),
    "atal": ("An SVM on an encoder fine-tuned on the decisions", "atal", "svm"),
    "pvtd": ("An SVM on topics of paragraph vectors", "pvtd", "svm"),
    "tfidf": ("An SVM on words alone", "words", "svm"),
}
_SELECTIONS: dict[Selection, str] = {
    "certainty": "most likely relevant first",
    "uncertainty": "least certain first",
    "fastread": "least certain first until more than 30 are found, then most likely first",
}


def _combine(model: str, selection: Selection) -> Method:
    summary, representation, classifier = _MODELS[model]
    summary = f"{summary}; {_SELECTIONS[selection]}."
    return Method(f"{model}-{selection}", summary, representation, classifier, selection)


METHODS = {
    method.name: method
    for method in (
        Method(
            "blend",
            "Ridge regression on words and sentence vectors, blended with a Hierarchical BERT"
            " Model; most likely relevant first.",
            "words+vectors",
            "ridge+hbm",
            "certainty",
        ),
        # The ten of Lu, Henchion and Mac Namee (2021).
        *(_combine(model, how) for model in ("hbm", "roberta", "atal") for how in _SELECTIONS),
        _combine("pvtd", "certainty"),
        _combine("tfidf", "certainty"),
        Method("random", "A random order, for comparison.", "words", "chance", "certainty"),
    )
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InvalidInput(f"There is no method {name!r}. Choose from {', '.join(METHODS)}.")
    return METHODS[name]
