"""Small files of our own making, about places that don't exist."""

import csv
import io

import xlsxwriter

from tests.ingest.reading.documents import builders
from tests.ingest.reading.documents.builders import Text, column, zipped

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


def table(rows=(COLUMNS, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def each(template, author, between=""):
    return "".join(
        template.format(**work | {"authors": between.join(map(author, work["authors"]))})
        for work in WORKS
    )


def pubmed_author(name):
    return "<Author><LastName>{}</LastName><ForeName>{}</ForeName></Author>".format(
        *name.split(", ")
    )


NBIB = each(
    "PMID- 1{year}\nDP  - {year} Jun\nTI  - {title}\nLID - S01-2 [pii]\nLID - {doi} [doi]\n"
    "AB  - {abstract}\n{authors}\n",
    "FAU - {}\nAU  - Short N\n".format,
)
WEB_OF_SCIENCE = "FN Clarivate\nVR 1.0\n{}EF".format(
    each("PT J\nAF {authors}\nTI {title}\nDI {doi}\nPY {year}\nAB {abstract}\nER\n\n", str, "\n   ")
)
BIBTEX = each(
    "@article{{k{year},\n title = {{{{{title}}}}},\n author = {{{authors}}},\n year = {year},\n"
    ' doi = "{doi}",\n abstract = {{{abstract}}}\n}}\n',
    str,
    " and ",
)
ENDNOTE = each(
    "%0 Journal Article\n{authors}%D {year}\n%T {title}\n%R {doi}\n%X {abstract}\n\n",
    "%A {}\n".format,
)
ENDNOTE_XML = '<?xml version="1.0"?><xml><records>{}</records></xml>'.format(
    each(
        '<record><ref-type name="Journal Article">17</ref-type><contributors><authors>{authors}'
        "</authors></contributors><titles><title><style>{title}</style></title></titles><dates>"
        "<year><style>{year}</style></year></dates><electronic-resource-num>{doi}"
        "</electronic-resource-num><abstract><style>{abstract}</style></abstract></record>",
        "<author><style>{}</style></author>".format,
    )
)
PUBMED_XML = '<?xml version="1.0"?>\n<PubmedArticleSet>\n{}</PubmedArticleSet>'.format(
    each(
        "<PubmedArticle><MedlineCitation><DateRevised><Year>2024</Year></DateRevised><Article>"
        "<Journal><JournalIssue><PubDate><Year>{year}</Year></PubDate></JournalIssue>"
        "<Title>Antiquities</Title></Journal><ArticleTitle>{title}</ArticleTitle><Abstract>"
        "<AbstractText>{abstract}</AbstractText></Abstract><AuthorList>{authors}</AuthorList>"
        "</Article></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>"
        '<ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference>'
        '</ReferenceList><ArticleIdList><ArticleId IdType="doi">{doi}</ArticleId></ArticleIdList>'
        "</PubmedData></PubmedArticle>\n",
        pubmed_author,
    )
)


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Hits">{lines}</table:table>',
        }
    )


def xlsx(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_formulas": False}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def pdf(work):
    """A paper of two pages that prints the work's title, first author and DOI."""
    author = " ".join(reversed(work["authors"][0].split(", ")))
    heading = [Text(work["title"], y=90, size=18), Text(author, y=125, size=12)]
    opening = column(f"https://doi.org/{work['doi']}") + column(
        " ".join([work["abstract"]] * 5), y=200
    )
    return builders.pdf(heading + opening, column("The ditch was cut in the peat. " * 9))
