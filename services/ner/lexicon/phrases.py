"""Citations, sites and towns that no gazetteer lists, known by the words around them."""

import re
from collections.abc import Iterator

from .entity import Match

_UPPER = "A-ZÀ-ÖØ-ÞČŠŽŁŚŞ"
_NAME = rf"[{_UPPER}][^\W\d_{_UPPER}][^\W\d_]*(?:[-–][{_UPPER}][^\W\d_]+)*"
_OF = r"(?:(?:d[aeiu]|de[ils]|dell[aeo]|degli|de la|de las|de los) |(?:d|dell|de l)['’])"
_NAMES = rf"(?:(?:St|S)\. )?{_NAME}(?: (?:{_OF}|am |im |an der |sur )?{_NAME}){{0,2}}"

_SURNAME = rf"(?:(?:[Vv][ao]n(?: de[rn])?|D[aeiu]|Dal|Della|L[ae]) |[DdO]['’])?{_NAME}"
_YEAR = r"(?:1[89]|20)\d\d[a-f]?(?![\d])"
_YEARS = rf"{_YEAR}(?:, ?{_YEAR})*"
_AUTHORS = (
    rf"{_SURNAME}(?:(?:, {_SURNAME}){{0,3}},?(?: (?:and|&|e|und|et|en|i|y) |/){_SURNAME}"
    r"|(?P<others> (?:et\.? al(?:ii|\.)?|u\. ?a\.|e\.a\.)))?"
)
_CITATION = re.compile(
    rf"\b(?:(?:(?<=\()|(?<=; ))(?:{_NAME} )?(?:d[aeiu] )?)?{_AUTHORS}"
    rf"(?:,? (?P<bare>{_YEARS})| \({_YEARS}(?:[:,][^()]{{1,20}})?\))"
)
_ANY_YEAR = re.compile(_YEAR)
_OPENS_CITATION = re.compile(r"(?:[(\[;]|e\.g\.,?|cf\.|cfr\.|vgl\.|see|also|in) ?$")
_NOT_A_NAME = re.compile(
    r"(?:In|Since|From|Until|By|Nel|Dal|Seit|Im|Bis|En|Depuis|Sinds|Fig|Figure|Table|Section|Chapter"
    r"|Januar[iy]?|Februar[iy]?|March|März|April|Ma[iy]|Jun[ei]|Jul[iy]|August|O[ck]tober"
    r"|(?:Sept|Nov|Dec|Dez)ember|Spring|Summer|Autumn|Winter"
    r"|English|German|French|Italian|Dutch|Spanish)\b"
)

_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")

_SITE_BEFORE_NAME = (
    "Grotta|Grotte|Grottina|Riparo|Caverna|Covolo|Abri|Baume|Balma|Cueva|Cova|Abrigo|Abric"
    "|Gruta|Lapa|Castelliere|Castellaro|Nuraghe|Tell|Peștera"
)
_SITE_AFTER_NAME = r"[Cc]ave|[Rr]ock[ -]?[Ss]helter|Shelter|Hillfort|Barrow|Höhle"
_SITE_KIND = (
    r"site|settlement|cemetery|necropolis|hillfort|sanctuary|oppidum|villa|dwelling|village|mine"
    r"|sito|abitato|insediamento|necropoli|palafitta|santuario|villaggio|castelliere|terramara"
    r"|ripostiglio|gisement|nécropole|habitat|sanctuaire|nederzetting|grafveld"
    r"|\w*(?:[Ss]iedlung|[Gg]räberfeld|Fundstelle|Fundplatz|[Oo]pferplatz|Heiligtum|Nekropole)"
)
_SITE = re.compile(
    rf"\b(?P<whole>(?:{_SITE_BEFORE_NAME}) {_OF}?{_NAMES}"
    rf"|(?!(?:The|This|That|An?|In|At|Die|Der|Eine|Each)\b){_NAME} (?:{_SITE_AFTER_NAME})\b"
    rf"|(?!Karst|Bären|Tropfstein|Wohn|Halb|Kult)[{_UPPER}][^\W\d_]{{3,}}höhle\b)"
    rf"|\b(?:(?:{_SITE_KIND})(?: [a-z]+(?:ic[oa]|an[oa]|ale|ique))? (?:of|at|di|de|von|van)"
    rf"|Fundstelle|Fundplatz|vindplaats|[Ee]xcavations? at|località|loc\.) (?P<named>{_NAMES})"
)
_SITE_CUE = re.compile(
    f"{_SITE_BEFORE_NAME}|ave|helter|fort|Barrow|öhle|Fund|vindp|loc"
    f"| (?:of|at|di|de|von|van) [{_UPPER}]"
)

_TOWN = re.compile(
    r"(?:\b(?:[Ii]n|[Nn]ear|[Aa]t|from|around|(?:town|city|village|province|municipality"
    r"|north|south|east|west) of|ad?|presso"
    r"|(?:[Cc]omune|[Pp]rovincia|città|nord|sud|est|ovest|pressi|conca) di"
    r"|[Bb]ei|nahe|Gemeinde|Stadt|Bezirk|Kanton|lich von|halb von|à|(?:près|commune|ville) de"
    rf"|bij|te|gemeente) |(?<=\w )\((?={_NAMES}[,)]))(?P<name>{_NAMES})(?![\w-])"
)


def find_addresses(text: str) -> Iterator[tuple[int, int]]:
    """Web addresses, whose words name nothing."""
    return (found.span() for found in _ADDRESS.finditer(text))


def find_citations(text: str) -> Iterator[Match]:
    """Author and year, where a bracket or `et al.` shows that it is no `March 2020`."""
    if not _ANY_YEAR.search(text):
        return
    for found in _CITATION.finditer(text):
        opened = _OPENS_CITATION.search(text, max(0, found.start() - 6), found.start())
        sure = found["others"] or not found["bare"] or opened
        if sure and not _NOT_A_NAME.match(found[0]):
            yield Match(found.start(), found.end(), "citation")


def find_sites(text: str) -> Iterator[Match]:
    """`Grotta del Rio Secco`, `Kents Cave`, and the name in `the settlement of Sotciastel`."""
    if _SITE_CUE.search(text):
        for found in _SITE.finditer(text):
            yield Match(*found.span("whole" if found["whole"] else "named"), "site")


def find_possible_towns(text: str) -> Iterator[Match]:
    """Names that stand where a town might. Only those that link are worth keeping."""
    for found in _TOWN.finditer(text):
        if found["name"][-1].islower() and not _NOT_A_NAME.match(found["name"]):
            yield Match(*found.span("name"), "place")
