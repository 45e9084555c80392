// Adds a spreadsheet's keys to the grid of votes, and marks the cells that are not yet saved.

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const OVERFLOW_TOLERANCE = 20; // Pixels of the last column that may be out of sight.

export function enhanceVoteGrid(table) {
  const form = table.closest("form");
  const cells = [...table.querySelectorAll("select")];
  const count = form.querySelector("output");
  let current = table.querySelector(":target select") ?? cells[0];
  let edited = 0;
  const frame = table.parentElement;
  new ResizeObserver(() => {
    form.querySelector("[data-sideways]").hidden =
      frame.scrollWidth - frame.clientWidth < OVERFLOW_TOLERANCE;
  }).observe(frame);
  for (const cell of cells) cell.tabIndex = cell === current ? 0 : -1;

  table.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    (current = target.closest("select") ?? current).tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    const cell = event.target.closest("select");
    if (!cell || cell !== event.target || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) {
      neighbour(cell, ...STEPS[event.key])?.focus();
    } else if (/^[0-5]$/.test(event.key)) {
      cell.selectedIndex = Number(event.key);
      cell.dispatchEvent(new Event("change", { bubbles: true }));
    } else {
      return;
    }
    event.preventDefault();
  });

  function mark() {
    for (const cell of cells) {
      if ("vote" in cell.dataset) cell.dataset.vote = cell.value;
      cell.classList.toggle("edited", cell.value !== cell.dataset.was);
    }
    edited = table.querySelectorAll(".edited").length;
    count.value = edited ? count.dataset.pattern.replace("#", edited) : "";
  }

  table.addEventListener("change", mark);
  addEventListener("pageshow", mark); // Going back, a browser restores what was chosen.
  form.addEventListener("saved", () => (edited = 0));
  addEventListener("beforeunload", (event) => edited && event.preventDefault());
}

/** Finds the next cell, skipping rows of remarks, and members who did not attend. */
function neighbour(cell, down, right) {
  const rows = cell.closest("table").rows;
  let row = cell.closest("tr").rowIndex;
  let column = cell.closest("td").cellIndex;
  while (rows[(row += down)] && (column += right) >= 0 && column < rows[0].cells.length) {
    const found = rows[row].cells[column]?.querySelector("select");
    if (found) return found;
  }
}
