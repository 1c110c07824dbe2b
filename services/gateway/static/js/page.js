// What the server knows of this page: its params, user, collection, role and originals.

export const page = JSON.parse(document.getElementById("page").textContent);

/** The collection's address, as a page and under the API. Empty on a page outside any. */
export const collectionPath = page.collection ? `/collections/${page.collection.id}` : "";

export const canContribute = ["contributor", "owner"].includes(page.role);
