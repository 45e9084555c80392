// Uploads a meeting's folder, its zip or a pile of drafts as soon as it is dropped or chosen.

import { send } from "./send.js";

// The server ignores these too, but a .git or a .minutary folder can be most of the bytes.
const IGNORED_PATH = /\/(\.|~\$)/;

export function acceptDrops(zone) {
  const form = zone.closest("form");
  let chosen = [];

  /** `files` is a list of paths with their files, or a promise of one. */
  async function bodyOf(files, isZip) {
    chosen = await entriesOf(zone, files, isZip);
    return new FormData(form);
  }

  // The files stay with the form, so that her answer to a question sends them again.
  form.addEventListener("formdata", ({ formData }) => {
    for (const input of zone.querySelectorAll("input")) formData.delete(input.name);
    for (const entry of chosen) formData.append(...entry);
  });
  for (const input of zone.querySelectorAll("input")) {
    input.addEventListener("change", () => {
      const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
      input.value = ""; // Or choosing the same folder, once corrected, would not be a change.
      if (files.length) send(form, bodyOf(files, input.name === "zip"), form.action);
    });
  }
  // A file dropped beside the zone would replace the page. A collapsed zone opens.
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files") || event.target.type === "file") return;
      event.preventDefault();
      if (document.querySelector("[data-drop]") === zone) zone.closest("details")?.setAttribute("open", "");
    });
  }
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    const files = filesOf(entries.filter(Boolean)).catch(() => {
      throw new Error(zone.dataset.unreadable);
    });
    send(form, bodyOf(files), form.action);
  });
}

async function entriesOf(zone, chosen, isZip) {
  const files = (await chosen).filter(([path]) => !IGNORED_PATH.test(path));
  if (files.reduce((bytes, [, file]) => bytes + file.size, 0) > Number(zone.dataset.limit)) {
    throw new Error(zone.dataset.tooLarge);
  }
  const control = isZip || (files.length === 1 && /\.zip$/i.test(files[0][0])) ? "zip" : "file";
  return files.map(([path, file]) => [control, file, path]);
}

async function filesOf(entries) {
  const wanted = entries.filter((entry) => !IGNORED_PATH.test(entry.fullPath.slice(1)));
  const found = wanted.map(async (entry) =>
    entry.isFile
      ? [[entry.fullPath.slice(1), await new Promise((...done) => entry.file(...done))]]
      : filesOf(await childrenOf(entry)),
  );
  return (await Promise.all(found)).flat();
}

async function childrenOf(directory) {
  const reader = directory.createReader();
  const children = [];
  // A reader gives at most a hundred entries at a time.
  for (let batch; (batch = await new Promise((...done) => reader.readEntries(...done))).length;) {
    children.push(...batch);
  }
  return children;
}
