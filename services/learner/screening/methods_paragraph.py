"""A paragraph for a paper's methods section. It says only what the record of decisions shows."""

from collections.abc import Mapping

from greyling_proto.v1 import learner_pb2 as pb

from ..ranking import METHODS
from .stopping import MAX_BIAS
from .wording import counted, listed, percent


def methods_paragraph(
    review: pb.Review, report: pb.Report, served_by: Mapping[str, int], encoder: str
) -> str:
    """`served_by` counts the screened documents by the method that served them."""
    sentences = [
        _identified(report),
        _model(served_by, encoder),
        _reviewers(review, report),
        _results(report),
        _stopping(review, report),
        report.stopping.caveat,
    ]
    return " ".join(filter(None, sentences))


def _identified(report: pb.Report) -> str:
    removed = [
        report.duplicates and counted(report.duplicates, "duplicate"),
        report.stopping.failed and f"{report.stopping.failed:,} that could not be read",
    ]
    left = f"; removing {listed(removed)} left {report.counts.total:,}" if any(removed) else ""
    return f"We identified {counted(report.identified, 'record')}{left}."


def _model(served_by: Mapping[str, int], encoder: str) -> str:
    methods = [
        f"“{name}” for {counted(count, 'record')} ({_uncapitalised(METHODS[name].summary)})"
        for name, count in served_by.items()
    ]
    if not methods:
        return ""
    encoded = encoder and any(METHODS[name].representation != "words" for name in served_by)
    vectors = f" Sentences were encoded with {encoder}." if encoded else ""
    return f"Greyling chose the order of screening, by the method {listed(methods)}.{vectors}"


def _reviewers(review: pb.Review, report: pb.Report) -> str:
    if not report.reviewers:
        return ""
    team = counted(len(report.reviewers), "reviewer")
    if not review.blind:
        return f"Screening was done by {team}, one to a record."
    kappas = [
        f"{pair.kappa:.2f} on {counted(pair.documents, 'record')}"
        for pair in report.agreements
        if pair.HasField("kappa")
    ]
    agreement = f" (Cohen’s κ: {listed(kappas)})" if kappas else ""
    return f"Screening was done by {team}, two to a record, each blind to the other{agreement}."


def _results(report: pb.Report) -> str:
    counts = report.counts
    undecided = counts.maybe + counts.conflicts
    results = [
        f"{counts.relevant:,} included",
        f"{counts.irrelevant:,} excluded",
        undecided and f"{undecided:,} undecided",
    ]
    imported = f" Of these decisions, {report.imported:,} came from imported files."
    awaiting = f" Another {report.awaiting_second:,} had one decision, and count as unscreened."
    screened = counted(counts.total - counts.unscreened, "record was", "records were")
    return (
        f"In all, {screened} screened: {listed(results)}."
        + (imported if report.imported else "")
        + (awaiting if report.awaiting_second else "")
    )


def _stopping(review: pb.Review, report: pb.Report) -> str:
    unscreened = counted(report.counts.unscreened, "record")
    if not report.counts.unscreened and report.stopping.met:
        return "No record was left unscreened."
    test = (
        "hypergeometric stopping test of Callaghan and Müller-Hansen (2020), with the urn biased"
        f" by a factor of at most {MAX_BIAS}"
    )
    goal = f"a recall of at least {percent(review.recall_target)}"
    goal += f" with {percent(review.confidence)} confidence"
    if report.stopping.met:
        return f"With {unscreened} unscreened, the {test}, indicated {goal}."
    return f"With {unscreened} unscreened, the {test}, had not established {goal}."


def _uncapitalised(summary: str) -> str:
    return summary[0].lower() + summary[1:].rstrip(".")
