// Follows a running task: fetches its page again, and copies the parts that have changed.

import { request } from "./request.js";
import { showLocalTimes } from "./times.js";

const SHORTEST_PAUSE = 400;
const LONGEST_PAUSE = 4000;

export async function followTask() {
  const offline = document.getElementById("offline");
  const shown = new Map(
    [...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]),
  );
  let pause = SHORTEST_PAUSE;
  while (document.querySelector("[data-running]")) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const { status, response: page } = await request("GET", location.href);
    // The sign-in or the task has expired, and the page itself says so best.
    if (status >= 400 && status < 500) return location.reload();
    offline.hidden = status === 200;
    const changed = status === 200 && copyChanges(page, shown);
    pause = changed ? SHORTEST_PAUSE : Math.min(pause * 1.3, LONGEST_PAUSE);
  }
}

function copyChanges(page, shown) {
  showLocalTimes(page);
  const changed = [...page.querySelectorAll("[data-live]")].filter(
    (part) => shown.get(part.id) !== part.outerHTML,
  );
  document.title = page.title;
  for (const part of changed) {
    shown.set(part.id, part.outerHTML);
    const old = document.getElementById(part.id);
    const hadFocus = old?.contains(document.activeElement);
    old?.replaceWith(part);
    if (hadFocus) part.querySelector("a, button")?.focus({ preventScroll: true });
  }
  const announcer = document.getElementById("announcer");
  const headline = document.querySelector("#standing h2").textContent;
  if (announcer.textContent !== headline) announcer.textContent = headline;
  return changed.length > 0;
}
