// Renaming a collection, changing what it marks, and deleting it.

import { api } from "../api.js";
import { $ } from "../dom.js";
import { collectionPath, page } from "../page.js";
import { confirmed, onSubmit } from "../widgets.js";

onSubmit($("#settings"), (values) => api.patch(collectionPath, values).then(() => location.reload()));

$("#delete").addEventListener("click", async () => {
  const consequence = "Its files, documents, reviews, decisions and answers are erased for good.";
  if (!(await confirmed(`Delete “${page.collection.name}”?`, consequence, "Delete"))) return;
  await api.delete(collectionPath);
  location.assign("/");
});
