// Adds dropping, live progress, filtering and the grid's keys. Every page also works without it.

import { acceptDrops } from "./drop.js";
import { filterQuestions } from "./filter.js";
import { enhanceVoteGrid } from "./grid.js";
import { followTask } from "./live.js";
import { sendInPlace } from "./send.js";
import { showLocalTimes } from "./times.js";

const behaviours = {
  "[data-send]": sendInPlace,
  "[data-drop]": acceptDrops,
  "[data-filter]": filterQuestions,
  "[data-grid]": enhanceVoteGrid,
  "[data-running]": followTask,
};

showLocalTimes(document);
for (const [selector, behave] of Object.entries(behaviours)) {
  for (const element of document.querySelectorAll(selector)) behave(element);
}
