// A search lives in the URL, under the names that the REST API uses.

import { page } from "../dom.js";

const SINGLE = ["q", "bbox", "from_year", "to_year", "order", "page"];
const LISTS = ["entity", "entity_type", "author", "year", "language", "decision", "review", "collection"];

const base = page.collection ? `/collections/${page.collection.id}` : "";

export function currentState() {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries([
    ...SINGLE.map((name) => [name, query.get(name) ?? ""]),
    ...LISTS.map((name) => [name, query.getAll(name)]),
  ]);
}

/** The API's parameters for a state: a collection's own page searches only that collection. */
export const paramsOf = (state) => ({ ...state, ...(page.collection && { collection: page.collection.id }) });

export function queryString(state) {
  const pairs = Object.entries(state).flatMap(([name, values]) =>
    [values].flat().filter((value) => value !== "").map((value) => [name, value]),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export const searchUrl = (state) => `${base}/search${queryString(state)}`;

export const entityUrl = (entity) => `${base}/entities/${encodeURIComponent(entity.id)}`;

export const toggled = (values, value) =>
  values.includes(value) ? values.filter((each) => each !== value) : [...values, value];

/** Wraps a function of an abort signal, so that each call cancels the one before. */
export function latestOnly(action) {
  let controller;
  return async (...values) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    try {
      await action(signal, ...values);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
}
