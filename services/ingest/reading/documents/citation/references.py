"""Finding reference lists, and splitting them into entries."""

import re
from itertools import pairwise

from ..draft import Paragraph

_HEADING = re.compile(
    r"""(?:[\dIVX]{1,4}\.?\ ?)?
    (?: (?:selected?\ |cited\ |list\ of\ |notes\ and\ )? (?:references?|bibliography)
        (?:\ cited|\ list|\ and\ notes)?
      | (?:works|literature|sources)\ cited | (?:cited\ )?literature
      | bibliogra(?:f[ií]a|phie|fie) (?:\ \w+)? | riferimenti (?:\ bibliografici)? | opere\ citate
      | abbreviazioni\ bibliografiche | r[ée]f[ée]rences (?:\ bibliographiques)?
      | refer[eê]ncias (?:\ bibliogr[áa]ficas)? | referenties | literatuur (?:lijst|opgave)?
      | (?:quellen-\ und\ |zitierte\ )? literatur (?:verzeichnis|liste|angaben|a)? | litteratur
      | referenser | (?:список\ )?литератур[аы] | βιβλιογραφία | kaynakça
      | 参考文献 | 참고\ ?문헌 | المراجع
    ) \ ?[:.]?""",
    re.IGNORECASE | re.VERBOSE,
)
_NEXT_SECTION = re.compile(
    r"(?:[A-Z\d]\.? )?(?:appendi|annex|anhang|allegat|bijlage|acknowledg|ringraziament|danksagung"
    r"|remerciement|supplementa|author contrib|competing interest|chapter \d)",
    re.IGNORECASE,
)
_OWN_CITATION = re.compile(r"(?:doi:\S+ )?cite this article", re.IGNORECASE)
_DATED = re.compile(
    r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|https?:|\b(?:in press|n\.d\.|forthcoming|c\.d\.s)"
)
_LABEL = re.compile(r"\[(\d{1,4})\] ?|(\d{1,4})[.)]? ?(?=[^\W\d]|[“\"‘])")
_NAME_FIRST = re.compile(r"[^\W\d][\w’' -]+,? [A-Z]\.")
_MAX_INTERRUPTION = 4  # paragraphs in a row with no date, such as a caption or half an entry


def find_reference_lists(paragraphs: list[Paragraph]) -> list[range]:
    """The positions of each list's entries. An edited volume has a list for every chapter."""
    starts = [
        i + 1
        for i, p in enumerate(paragraphs[:-1])
        if len(p.text) < 45 and _HEADING.fullmatch(p.text)
    ]
    lists = (
        range(start, _list_end(paragraphs, start, limit))
        for start, limit in pairwise([*(starts or _unheaded_start(paragraphs)), len(paragraphs)])
    )
    # A table of contents has the heading too, but no entries under it.
    return [found for found in lists if any(_is_entry(paragraphs[i].text) for i in found[:3])]


def _unheaded_start(paragraphs: list[Paragraph]) -> list[int]:
    """Journals of physics print only a rule above their list."""
    starts = [i for i, p in enumerate(paragraphs) if p.text.startswith("[1] ")][-1:]
    return [i for i in starts if any(p.text.startswith("[2] ") for p in paragraphs[i : i + 4])]


def _list_end(paragraphs: list[Paragraph], start: int, limit: int) -> int:
    end = start
    for index in range(start, limit):
        paragraph = paragraphs[index]
        if index > start and _opens_section(paragraph, paragraphs[start]):
            break
        if _OWN_CITATION.match(" ".join(p.text[:80] for p in paragraphs[index : index + 2])):
            break
        if _is_entry(paragraph.text):
            end = index + 1
        elif index - end >= _MAX_INTERRUPTION or _is_prose(paragraph.text):
            break
    return end


def _opens_section(paragraph: Paragraph, first_entry: Paragraph) -> bool:
    if paragraph.role != first_entry.role or _NEXT_SECTION.match(paragraph.text):
        return True
    return paragraph.size > 1.15 * first_entry.size and not _DATED.search(paragraph.text)


def _is_entry(text: str) -> bool:
    return len(text) > 12 and bool(text[0] == "[" or _DATED.search(text)) and not _is_prose(text)


def _is_prose(text: str) -> bool:
    """Entries are dense with names, numbers and stops; running text is mostly plain words."""
    if len(text) < 300:
        return False
    words = text.split()
    return sum(word.isalpha() and word.islower() for word in words) > 0.68 * len(words)


def reference_entries(paragraphs: list[Paragraph]) -> list[str]:
    return _numbered_entries(paragraphs) or _unnumbered_entries(paragraphs)


def _numbered_entries(paragraphs: list[Paragraph]) -> list[str]:
    """Entries that start where a line starts with the next number."""
    entries: list[str] = []
    for paragraph in paragraphs:
        bounds = [0, *paragraph.line_starts, len(paragraph.text) + 1]
        for start, end in pairwise(bounds):
            line = (paragraph.text + " ")[start:end]
            label = _LABEL.match(line)
            if label and 0 < int(label[1] or label[2]) - len(entries) <= (2 if entries else 1):
                entries.append(line[label.end() :])
            elif entries:
                entries[-1] += line
            else:
                return []
    return [entry.strip() for entry in entries]


def _unnumbered_entries(paragraphs: list[Paragraph]) -> list[str]:
    """A paragraph each, except that one with no date is part of a neighbour."""
    entries: list[str] = []
    for paragraph in paragraphs:
        text = paragraph.text
        is_tail = text.startswith(("http", "doi", "DOI")) or not _is_entry(text)
        undated_head = entries and not _is_entry(entries[-1])
        if entries and (undated_head or (is_tail and not _NAME_FIRST.match(text))):
            entries[-1] += " " + text
        else:
            entries.append(text)
    return entries
