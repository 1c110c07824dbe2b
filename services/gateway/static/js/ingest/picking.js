// Files that are dropped or chosen, each as { file, path }.

import { $ } from "../dom.js";

// The server passes over the same things within a ZIP.
const PAGE_FOLDER = /^(.*?)(?:_files|-Dateien|_fichiers|_bestanden|_archivos|_file)\//;
const LITTER = /(?:^|\/)(?:\.|~\$|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/;

function worthUploading(picked) {
  const pages = new Set(picked.map(({ path }) => path.match(/^(.*)\.x?html?$/i)?.[1]));
  const ofSavedPage = (path) => PAGE_FOLDER.test(path) && pages.has(path.match(PAGE_FOLDER)[1]);
  return picked.filter(({ path }) => !LITTER.test(path) && !ofSavedPage(path));
}

async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const found = [];
  // A reader hands out a folder's entries a hundred at a time.
  for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    found.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
  return found;
}

const picked = (file) => ({ file, path: file.webkitRelativePath || file.name });

function dropped(item) {
  const entry = item.webkitGetAsEntry();
  return entry ? filesUnder(entry) : [picked(item.getAsFile())];
}

export function onFiles(zone, take) {
  for (const [button, input] of [["#choose-files", "#files"], ["#choose-folder", "#folder"]]) {
    $(button).addEventListener("click", () => $(input).click());
    $(input).addEventListener("change", ({ target }) => {
      take(worthUploading([...target.files].map(picked)));
      target.value = "";
    });
  }
  // The whole page takes a drop, since a near miss would open the file in place of the portal.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.toggle("over", event.dataTransfer.types.includes("Files"));
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || zone.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    if (!items.length) return;
    event.preventDefault();
    zone.classList.remove("over");
    take(worthUploading((await Promise.all(items.map(dropped))).flat()));
  });
}
