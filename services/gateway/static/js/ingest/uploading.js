// Sending files one by one, with progress. Each has its own key, so trying again doubles nothing.

import { apiUrl, PAGE_HEADERS } from "../api.js";
import { h } from "../dom.js";
import { number, plural } from "../format.js";
import { collectionPath } from "../page.js";
import { failure } from "../widgets.js";

// fetch() can't report an upload's progress.
function send({ file, path, key }, onProgress) {
  const body = new FormData();
  body.append("file", file, path);
  const request = new XMLHttpRequest();
  request.open("POST", apiUrl(`${collectionPath}/documents`));
  request.responseType = "json";
  for (const header of Object.entries({ ...PAGE_HEADERS, "Idempotency-Key": key })) request.setRequestHeader(...header);
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  return new Promise((resolve, reject) => {
    request.onloadend = () =>
      request.status === 202 ? resolve() : reject(new Error(request.response?.detail ?? "The upload broke off."));
    request.send(body);
  });
}

/** Returns a function that queues files. `onStored` is called after each one. */
export function uploader(element, onStored) {
  const limit = Number(element.dataset.limit);
  const label = h("span.small");
  const bar = h("progress.grow", { "aria-label": "Upload" });
  const status = h("div.row", {}, label, bar);
  let queue = [];

  async function run() {
    element.prepend(status);
    for (let n = 0; n < queue.length; n++) {
      label.textContent = `Uploading ${number(n + 1)} of ${plural(queue.length, "file")}`;
      await upload(queue[n], (share) => (bar.value = (n + share) / queue.length));
    }
    queue = [];
    status.remove();
  }

  async function upload(item, onProgress) {
    try {
      if (item.file.size > limit) throw new Error(`It is larger than the limit of ${number(limit / 2 ** 20)} MiB.`);
      await send(item, onProgress);
      onStored();
    } catch (error) {
      showFailure(item, error);
    }
  }

  function showFailure(item, error) {
    const notice = failure(`${item.path} was not uploaded. ${error.message}`, () => (notice.remove(), add([item])));
    element.append(notice);
  }

  function add(items) {
    const idle = !queue.length;
    for (const item of items) queue.push({ key: crypto.getRandomValues(new Uint32Array(4)).join(""), ...item });
    if (idle) run();
  }

  window.addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
  return add;
}
