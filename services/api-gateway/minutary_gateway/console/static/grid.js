// Adds a spreadsheet's keys to a grid, and keeps the focused cell clear of the fixed headings.

const CELL = "select, input:not([type=hidden]), a";
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const VOTES = ["", "for", "against", "abstain", "recused", "absent", "not_voting"];
const OVERFLOW_TOLERANCE = 20; // Pixels of the last column that may be out of sight.

export function enhanceGrid(table) {
  const frame = table.parentElement;
  const cells = [...table.querySelectorAll(CELL)];
  const sideways = table.closest("form").querySelector("[data-sideways]");
  let current = table.querySelector(":target")?.querySelector(CELL) ?? cells[0];
  for (const cell of cells) cell.tabIndex = cell === current ? 0 : -1;

  new ResizeObserver(() => {
    const corner = table.rows[0].cells[0];
    frame.style.scrollPaddingTop = `${corner.offsetHeight}px`;
    frame.style.scrollPaddingLeft = `${corner.offsetWidth}px`;
    if (sideways) sideways.hidden = frame.scrollWidth - frame.clientWidth < OVERFLOW_TOLERANCE;
  }).observe(frame);

  table.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    (current = target.closest(CELL) ?? current).tabIndex = 0;
    // A browser leaves a cell where it is if any of it shows.
    current.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  table.addEventListener("keydown", (event) => {
    const cell = event.target;
    if (!cell.matches(CELL) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS && !movesCaret(cell, STEPS[event.key][1])) {
      neighbour(cell, ...STEPS[event.key])?.focus();
    } else if (/^\d$/.test(event.key) && cell.options) {
      if ("vote" in cell.dataset) choose(cell, VOTES[event.key]);
    } else {
      return;
    }
    event.preventDefault();
  });
  table.addEventListener("input", ({ target }) => showVotes(target.closest("tr")));
}

function movesCaret(cell, right) {
  if (cell.type !== "text" || !right) return false;
  return right < 0 ? cell.selectionEnd > 0 : cell.selectionStart < cell.value.length;
}

function choose(cell, vote) {
  if (![...cell.options].some((option) => option.value === vote)) return;
  cell.value = vote;
  cell.dispatchEvent(new Event("input", { bubbles: true }));
}

/** An empty cell shows what was chosen for everyone, which it will get when the grid is saved. */
function showVotes(row) {
  const rest = row.querySelector("[data-rest]");
  for (const cell of row.querySelectorAll("[data-vote]")) {
    const follows = rest?.value && cell !== rest && !cell.ariaInvalid;
    cell.options[0].text = follows ? `(${rest.selectedOptions[0].text})` : "—";
    cell.dataset.vote = cell.value || (follows ? rest.value : "");
  }
}

/** Finds the next cell, skipping rows of remarks, and members who have no vote to give. */
function neighbour(cell, down, right) {
  const rows = cell.closest("table").rows;
  let row = cell.closest("tr").rowIndex;
  let column = cell.closest("td").cellIndex;
  while (rows[(row += down)] && (column += right) >= 0 && column < rows[0].cells.length) {
    const found = rows[row].cells[column]?.querySelector(CELL);
    if (found) return found;
  }
}
