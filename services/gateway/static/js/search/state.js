// A search lives in the URL, under the names that the REST API uses.

import { withQuery } from "../api.js";
import { collectionPath, page } from "../page.js";

const SINGLE = ["q", "bbox", "from_year", "to_year", "order", "page"];
const LISTS = ["entity", "entity_type", "author", "year", "language", "decision", "review", "collection"];

export function currentState() {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries([
    ...SINGLE.map((name) => [name, query.get(name) ?? ""]),
    ...LISTS.map((name) => [name, query.getAll(name)]),
  ]);
}

/** The API's parameters for a state: a collection's own page searches only that collection. */
export const paramsOf = (state) => ({ ...state, ...(page.collection && { collection: page.collection.id }) });

export const searchUrl = (state) => withQuery(`${collectionPath}/search`, state);

export const entityUrl = (entity) => `${collectionPath}/entities/${encodeURIComponent(entity.id)}`;

export const toggled = (values, value) =>
  values.includes(value) ? values.filter((each) => each !== value) : [...values, value];
