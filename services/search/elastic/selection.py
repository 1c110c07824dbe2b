"""A query and its filters, in the server's terms."""

from collections.abc import Iterable
from itertools import chain

from greyling_proto.v1 import search_pb2 as pb

from ..filters import chosen_values, chosen_years
from ..names import whole_name_token
from ..query import AllOf, AnyOf, Not, Query, Term, all_terms, parse, sought_terms
from .clauses import (
    all_of,
    any_of,
    commonest,
    counts,
    in_entities,
    lying_in,
    mentioning,
    one_of,
    with_words,
)
from .server import Json
from .view import View

_MOST = 10_000  # languages in a scope, or entities of one name


class Selected:
    """Two small requests come first: for the scope's languages and names, and for the weights."""

    def __init__(self, view: View, selection: pb.Selection) -> None:
        self.view = view
        self.selection = selection
        self._query = parse(selection.query)
        names = {name for term in all_terms(self._query) for name in term.names}
        self._survey({whole_name_token(name) for name in (*names, *selection.entity_ids)})
        sought = list(dict.fromkeys(sought_terms(self._query)))
        rarities = view.rarities([any_of(self._ways(term)) for term in sought])
        self.weights = dict(zip(sought, rarities, strict=True))
        self.entity_groups = [self._meant_by(each) for each in selection.entity_ids]
        # Those that have a facet apply after the counting, so that it can leave its own out.
        self._filters = self._faceted_filters()

    @property
    def query(self) -> Json:
        entities = [one_of("entities.id", group) for group in self.entity_groups]
        entities += [lying_in(self.selection.box)] if self.selection.HasField("box") else []
        return {"bool": {"must": self._clause(self._query), "filter": [*map(mentioning, entities)]}}

    def ignoring(self, name: str = "") -> Json:
        """The filters that are not in `query`, without the one on this field."""
        return all_of(clause for field, clause in self._filters.items() if field != name)

    def sort(self, order: pb.Order.ValueType) -> list[Json]:
        if order == pb.ORDER_RELEVANCE and self.weights:
            return [{"_score": "desc"}, {"id": "asc"}]
        return [{"year": "asc" if order == pb.ORDER_OLDEST else "desc"}, {"id": "asc"}]

    def named(self, names: Iterable[str]) -> set[str]:
        """The ids of the visible entities that have one of these names."""
        return {id_ for name in names for id_ in self._ids_by_name.get(whole_name_token(name), ())}

    def _survey(self, names: set[str]) -> None:
        by_name = commonest("entities.names", len(names) + 1, ids=commonest("entities.id", _MOST))
        by_name["terms"]["include"] = sorted(names)
        aggregations = {"languages": commonest("language", _MOST)}
        if names:
            aggregations["named"] = in_entities(one_of("entities.names", names), names=by_name)
        if ids := self.selection.entity_ids:
            chosen = one_of("entities.id", ids)
            aggregations["chosen"] = in_entities(chosen, ids=commonest("entities.id", len(ids)))
        found = self.view.aggregate(**aggregations)
        self._languages = list(counts(found["languages"]))
        buckets = found["named"]["among"]["names"]["buckets"] if names else []
        self._ids_by_name = {bucket["key"]: list(counts(bucket["ids"])) for bucket in buckets}
        self._known_ids = counts(found["chosen"]["among"]["ids"]) if ids else {}

    def _meant_by(self, id_or_name: str) -> set[str]:
        return {id_or_name} if id_or_name in self._known_ids else self.named([id_or_name])

    def _ways(self, term: Term) -> list[Json]:
        ids = sorted(self.named(term.names))
        by_name = [mentioning(one_of("entities.id", ids))] if ids else []
        return [with_words(term, self._languages), *by_name]

    def _clause(self, query: Query) -> Json:
        match query:
            case Term():
                return any_of(self._ways(query), boost=self.weights.get(query, 1))
            case Not(part):
                return {"bool": {"must_not": self._clause(part)}}
            case AllOf(parts):
                return {"bool": {"must": [self._clause(part) for part in parts]}}
            case AnyOf(parts):
                return any_of(map(self._clause, parts))

    def _faceted_filters(self) -> dict[str, Json]:
        selection = self.selection
        filters = {name: one_of(name, values) for name, values in chosen_values(selection).items()}
        if selection.decisions:
            tokens = (self.view.decisions.get(word, []) for word in selection.decisions)
            filters["decision"] = one_of("decision", chain.from_iterable(tokens))
        if years := chosen_years(selection):
            filters["era"] = {"range": {"span": {"gte": years[0], "lte": years[1]}}}
        return filters
