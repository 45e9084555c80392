// A meeting's folder or zip, dropped or chosen, is sent at once.

import { notice, report, send } from "./send.js";

// The server ignores these too, but a .git or a .minutary folder can be most of the bytes.
const LITTER = /\/(\.|~\$)/;

export function acceptDrops(zone) {
  const form = zone.closest("form");
  for (const input of zone.querySelectorAll("input")) {
    input.addEventListener("change", () => {
      const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
      input.value = ""; // Or choosing the same folder, once mended, would not be a change.
      if (files.length) upload(form, zone, files, input.name === "zip");
    });
  }
  // A file dropped beside the zone would replace the page.
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    });
  }
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", async (event) => {
    zone.classList.remove("over");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    try {
      const files = await filesOf(entries.filter(Boolean));
      upload(form, zone, files, files.length === 1 && /\.zip$/i.test(files[0][0]));
    } catch {
      report(form, notice(zone.dataset.unreadable));
    }
  });
}

function upload(form, zone, files, isZip) {
  const kept = files.filter(([path]) => !LITTER.test(path));
  if (kept.reduce((bytes, [, file]) => bytes + file.size, 0) > Number(zone.dataset.limit)) {
    return report(form, notice(zone.dataset.tooLarge));
  }
  const body = new FormData();
  body.append("token", form.elements.token.value);
  for (const [path, file] of kept) body.append(isZip ? "zip" : "file", file, path);
  send(form, body, form.action);
}

async function filesOf(entries) {
  const files = [];
  for (const entry of entries) {
    if (entry.isFile) {
      files.push([entry.fullPath.slice(1), await new Promise((...done) => entry.file(...done))]);
    } else if (!LITTER.test(entry.fullPath.slice(1))) {
      files.push(...(await filesOf(await childrenOf(entry))));
    }
  }
  return files;
}

async function childrenOf(directory) {
  const reader = directory.createReader();
  const children = [];
  // A reader gives at most a hundred entries at a time.
  for (let batch; (batch = await new Promise((...done) => reader.readEntries(...done))).length; ) {
    children.push(...batch);
  }
  return children;
}
