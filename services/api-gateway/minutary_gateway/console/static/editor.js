// Counts a form's unsaved changes, guards them, and keeps a blank row at the end of each list.

export function guardChanges(form) {
  const count = form.querySelector(".save-bar output");
  const edited = new Set();

  form.addEventListener("input", ({ target }) => {
    target.classList.toggle("edited", isEdited(target));
    if (isEdited(target)) edited.add(target);
    else edited.delete(target);
    if (count) count.value = edited.size ? count.dataset.pattern.replace("#", edited.size) : "";
  });
  form.addEventListener("saved", () => edited.clear());
  addEventListener("beforeunload", (event) => edited.size && event.preventDefault());
}

function isEdited(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  const shown = [...field.options].findIndex((option) => option.defaultSelected);
  return field.selectedIndex !== Math.max(shown, 0);
}

/** Once a blank row is typed in, another follows it. */
export function extendList(row) {
  const next = row.cloneNode(true);
  const name = row.dataset.blank;

  function extend() {
    const nextName = name.replace(/\d+(?=]$)/, (index) => Number(index) + 1);
    for (const element of [next, ...next.querySelectorAll("*")]) {
      for (const each of element.attributes) each.value = each.value.replace(name, nextName);
    }
    next.querySelector("details").open = false;
    row.after(next);
    for (const blank of [next, ...next.querySelectorAll("[data-blank]")]) extendList(blank);
  }

  row.addEventListener("input", extend, { once: true });
}

/** A link to a field leads into it, through any folds around it. */
export function focusTarget() {
  const field = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!field?.matches("input, select, textarea")) return;
  for (let fold = field; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  field.focus();
}
