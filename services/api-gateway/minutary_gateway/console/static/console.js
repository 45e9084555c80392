// Adds dropping, live progress, filtering and the grid's keys. Every page also works without it.

import { acceptDrops } from "./drop.js";
import { extendList, focusTarget, guardChanges } from "./editor.js";
import { filterQuestions } from "./filter.js";
import { enhanceGrid } from "./grid.js";
import { followTask } from "./live.js";
import { sendInPlace } from "./send.js";
import { showLocalTimes } from "./times.js";

const behaviours = {
  "[data-send]": sendInPlace,
  "[data-drop]": acceptDrops,
  "[data-filter]": filterQuestions,
  "[data-grid]": enhanceGrid,
  "form.editor, form.votes": guardChanges,
  "[data-blank]": extendList,
  "[data-running]": followTask,
};

showLocalTimes(document);
focusTarget();
addEventListener("hashchange", focusTarget);
for (const [selector, behave] of Object.entries(behaviours)) {
  for (const element of document.querySelectorAll(selector)) behave(element);
}
