// Narrows a long list of questions to those with some text, or with a remark or a change.

export function filterQuestions(controls) {
  const [search, onlyMarked] = controls.querySelectorAll("input");
  const count = controls.querySelector("output");
  const list = document.querySelector("[data-filtered]");
  const rows = [...list.children].map((row) => [row, plain(row.textContent)]);

  function apply() {
    const words = plain(search.value).split(/\s+/);
    let shown = 0;
    for (const [row, text] of rows) {
      const unmarked = onlyMarked.checked && !("marked" in row.dataset);
      row.hidden = unmarked || !words.every((word) => text.includes(word));
      shown += !row.hidden;
    }
    count.value = shown < rows.length ? count.dataset.pattern.replace("#", shown) : "";
  }

  // Among hundreds of questions, the few with problems are what the reader came for.
  if ("markedFirst" in list.dataset && list.querySelector("[data-marked]"))
    onlyMarked.checked = true;
  controls.addEventListener("input", apply);
  apply();
}

function plain(text) {
  return text.toLowerCase().replaceAll("ё", "е");
}
