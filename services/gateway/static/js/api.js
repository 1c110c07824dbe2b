// The REST API, as the pages call it. A failure is thrown as an Error that can be shown as it is.

export const PAGE_HEADERS = { "Greyling-Page": "1" };

/** Empty parameters are left out, and an array repeats its name. */
export function withQuery(path, params = {}) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(params)) {
    for (const value of [values].flat()) {
      if (value !== undefined && value !== null && value !== "") query.append(name, value);
    }
  }
  return query.size ? `${path}?${query}` : path;
}

export const apiUrl = (path, params) => withQuery(`/api/v1${path}`, params);

async function call(method, url, body, { headers, signal } = {}) {
  const asJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(url, {
    method,
    signal,
    headers: { ...PAGE_HEADERS, ...(asJson && { "Content-Type": "application/json" }), ...headers },
    body: asJson ? JSON.stringify(body) : body,
  }).catch((error) => {
    throw signal?.aborted ? error : new Error("The portal does not answer. Is it still running?");
  });
  if (response.ok) return response.status === 204 ? null : response.json();
  const problem = await response.json().catch(() => ({}));
  throw Object.assign(new Error(problem.detail ?? `The portal replied ${response.status}.`), {
    status: response.status,
  });
}

export const api = {
  get: (path, params, options) => call("GET", apiUrl(path, params), undefined, options),
  post: (path, body, options) => call("POST", apiUrl(path), body, options),
  put: (path, body) => call("PUT", apiUrl(path), body),
  patch: (path, body) => call("PATCH", apiUrl(path), body),
  delete: (path) => call("DELETE", apiUrl(path)),

  /** Every item of a paged list. */
  async all(path, params) {
    const items = [];
    let page = null;
    do {
      const reply = await api.get(path, { ...params, page });
      items.push(...reply.items);
      page = reply.next_page;
    } while (page);
    return items;
  },
};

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

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
