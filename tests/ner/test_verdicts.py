import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling.common.errors import InvalidInput
from greyling.ner.analysis import Lesson
from greyling.ner.annotated import as_conll, as_json_lines, read_lessons
from greyling.ner.tagging.sentences import Span
from greyling.ner.verdicts import Said, lesson_of, overlay
from greyling_proto.v1.ner_pb2 import Verdict

FIRST, SECOND = "Bronze Age pins of Bronze.", "Riva had Bronzes."
TEXT = f"{FIRST} {SECOND} Riva 1990."
BOUNDS = [(0, 26), (27, 44)]  # the rest is a reference list
FOUND = [Span(0, 10, "period"), Span(27, 31, "place")]


def shown(answers=(), rules=(), found=FOUND):
    return [(TEXT[s.start : s.end], s.type) for s in overlay(TEXT, BOUNDS, found, answers, rules)]


def rule(text, entity_type, expert=False):
    return Said("", Verdict(everywhere=[{"text": text, "type": entity_type}]), expert)


def marking(text, start, end, entity_type, expert=False, **more):
    return Said(
        text, Verdict(mentions=[{"start": start, "end": end, "type": entity_type}], **more), expert
    )


def test_a_rule_leaves_longer_mentions_longer_words_and_the_reference_list_alone():
    rules = [rule("Bronze", "material"), rule("Riva", "site")]
    assert shown(rules=rules) == [
        ("Bronze Age", "period"),
        ("Bronze", "material"),
        ("Riva", "site"),
    ]
    assert shown(rules=[rule("Bronze", ""), rule("Riva", "")]) == [("Bronze Age", "period")]


def test_an_answer_outranks_a_rule_unless_only_the_rule_is_an_experts():
    answer = marking(SECOND, 0, 4, "person")
    assert shown([answer], [rule("Riva", "site")])[-1] == ("Riva", "person")
    assert shown([answer], [rule("Riva", "site", expert=True)])[-1] == ("Riva", "site")


def test_a_partial_answer_changes_and_teaches_only_what_it_touches():
    pins = marking(FIRST, 11, 15, "artefact", partial=True)
    no_period = Said(FIRST, Verdict(partial=True, removed=[{"start": 0, "end": 10}]))
    assert shown([pins])[:2] == [("Bronze Age", "period"), ("pins", "artefact")]
    assert shown([pins, no_period])[0] == ("pins", "artefact")
    assert lesson_of([pins, no_period], "en") == Lesson(
        FIRST, "en", [Span(11, 15, "artefact")], [(0, 10)]
    )


def test_an_answer_finds_its_place_when_sentences_are_cut_otherwise():
    assert ("pins", "artefact") in shown([marking("pins of Bronze. Riva", 0, 4, "artefact")])
    assert shown([marking("No longer there.", 0, 2, "site")]) == shown()


stretches = st.tuples(st.integers(0, 20), st.integers(1, 6)).map(lambda s: (s[0], s[0] + s[1]))


@given(st.lists(st.tuples(stretches, st.booleans(), st.booleans()), min_size=1), stretches)
def test_mentions_never_overlap_and_the_last_expert_prevails_whatever_was_found(edits, found):
    answers = [
        marking(FIRST, *at, str(n), expert, partial=partial)
        for n, (at, expert, partial) in enumerate(edits)
    ]
    spans = overlay(TEXT, BOUNDS, [Span(*found, "guess")], answers, [rule("Bronze", "material")])
    assert all(left.end <= right.start for left, right in pairwise(spans))
    winner = max(range(len(edits)), key=lambda n: (edits[n][1], n))
    assert (*edits[winner][0], str(winner)) in [(s.start, s.end, s.type) for s in spans]


LESSONS = [
    Lesson("Un 🏺 à Fiavé\u2028, déjà fouillé en été.", "fr", [Span(7, 12, "site")]),
    Lesson(FIRST, "en", [Span(11, 15, "artefact")], [(0, 10)]),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_our_json_lines_come_back_whole(encoding):
    written = as_json_lines(LESSONS).replace("\n", "\r\n\r\n")
    assert read_lessons(written.encode(encoding), "export.txt") == LESSONS


def test_conll_holds_only_sentences_that_were_checked_throughout():
    [lesson] = read_lessons(as_conll(LESSONS).encode(), "export.conll")
    assert [lesson.text[span.start : span.end] for span in lesson.spans] == ["Fiavé"]


@pytest.mark.parametrize(
    "marks",
    [
        {"label": [[0, 4, "site"]]},
        {"entities": [{"id": 1, "start_offset": 0, "end_offset": 4, "label": "site"}]},
        {"spans": [{"start": 0, "end": 4, "label": "site"}], "answer": "accept"},
    ],
)
def test_other_annotation_tools_json_lines_are_read(marks):
    rejected = {"text": FIRST, "answer": "reject"}
    content = f"{json.dumps({'text': SECOND} | marks)}\n{json.dumps(rejected)}"
    assert read_lessons(content.encode(), "a.jsonl") == [Lesson(SECOND, "", [Span(0, 4, "site")])]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "Riva", "spans": [[0, 9, "site"]]}', "line 2: 0–9 is not a stretch"),
        (
            '{"text": "Riva", "spans": [[0, 3, "site"], [2, 4, "site"]]}',
            "line 2: two spans overlap",
        ),
        ('{"sentence": "Riva"}', "line 2: “text”"),
        ('{"text": "Riva"', "line 2: Invalid JSON"),
        ('{"text": "Riva"}', "marks no mentions"),
    ],
)
def test_a_faulty_line_is_named(line, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_lessons(f'{{"text": "Fine."}}\n{line}'.encode(), "a.jsonl")
