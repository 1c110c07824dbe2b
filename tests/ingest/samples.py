"""Small files of our own making, about places that don't exist."""

import io
import zipfile

import xlsxwriter

from tests.ingest.reading.documents import builders
from tests.ingest.reading.documents.builders import Text, column

WORKS = [
    {
        "title": "Età del bronzo at Monte Falco: a “terramara” survey",
        "authors": ["Müller, Jörg", "Peña, Inés"],
        "year": 2019,
        "doi": "10.5555/falco.1",
        "abstract": "We surveyed the ridge and the plain. Some 40% of the sherds are burnished.",
    },
    {
        "title": "Pollen from the ditches of Fenwick Moor",
        "authors": ["Okafor, Ada"],
        "year": 2004,
        "doi": "10.5555/fenwick.2",
        "abstract": "Cereal pollen rises with the first enclosure, and falls when it is burnt.",
    },
    {
        "title": "Salt pans and their keepers on the Vessen coast",
        "authors": ["Lindqvist, Bo", "Haas, Eva"],
        "year": 1998,
        "doi": "10.5555/vessen.3",
        "abstract": "Briquetage shows that the pans were worked by the same families for ages.",
    },
]
COLUMNS = ["Title", "Authors", "Year", "DOI", "Abstract"]
ROWS = [
    [work["title"], "; ".join(work["authors"]), work["year"], work["doi"], work["abstract"]]
    for work in WORKS
]


def ris_record(work):
    authors = "".join(f"AU  - {author}\n" for author in work.get("authors", ()))
    tags = {
        "TI": "title",
        "PY": "year",
        "DO": "doi",
        "AB": "abstract",
        "N1": "note",
        "KW": "keywords",
    }
    rest = "".join(f"{tag}  - {work[name]}\n" for tag, name in tags.items() if name in work)
    return f"TY  - JOUR\n{authors}{rest}ER  - \n"


def ris(works=WORKS):
    return "\n".join(map(ris_record, works))


def numbered(count):
    """Records of which no two are alike."""
    return [
        {"title": f"Trench {n} of the long survey", "abstract": f"The fill of trench {n} was dug."}
        for n in range(count)
    ]


def xlsx(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_formulas": False}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def pdf(work):
    """A paper of two pages that prints the work's title, first author and DOI."""
    author = " ".join(reversed(work["authors"][0].split(", ")))
    heading = [Text(work["title"], y=90, size=18), Text(author, y=125, size=12)]
    opening = column(f"https://doi.org/{work['doi']}") + column(
        " ".join([work["abstract"]] * 5), y=200
    )
    return builders.pdf(heading + opening, column("The ditch was cut in the peat. " * 9))
