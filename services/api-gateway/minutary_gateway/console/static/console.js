// Every page works without this. It adds dropping, live progress, filtering and the grid's keys.

import { acceptDrops } from "./drop.js";
import { filterQuestions } from "./filter.js";
import { driveGrid } from "./grid.js";
import { follow } from "./live.js";
import { sendInPlace } from "./send.js";
import { showLocalTimes } from "./times.js";

const behaviours = {
  "[data-send]": sendInPlace,
  "[data-drop]": acceptDrops,
  "[data-filter]": filterQuestions,
  "[data-grid]": driveGrid,
  "[data-running]": follow,
};

showLocalTimes(document);
for (const [selector, behave] of Object.entries(behaviours)) {
  for (const element of document.querySelectorAll(selector)) behave(element);
}
