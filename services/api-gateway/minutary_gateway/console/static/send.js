// Sends a form without leaving the page, so that a refusal loses nothing that was typed or chosen.

import { request } from "./request.js";

export function sendInPlace(form) {
  // A browser may bring the page back from its history just as it was left: busy.
  addEventListener("pageshow", (event) => event.persisted && form.ariaBusy && location.reload());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const address = event.submitter?.getAttribute("formaction") ?? form.action;
    send(form, new FormData(form, event.submitter), address);
  });
}

/** `body` may be a promise. If that fails, the error's message is shown and nothing is sent. */
export async function send(form, body, address) {
  if (form.ariaBusy) return;
  const status = form.querySelector(".sending");
  const bar = document.createElement("progress");
  // What was typed from now on would be lost when the next page comes.
  const controls = [...form.children].filter((each) => !each.matches(".sending, .report"));
  for (const each of controls) each.inert = true;
  form.ariaBusy = "true";
  form.querySelector(".report").replaceChildren();
  status.replaceChildren(form.dataset.sending, bar);
  status.scrollIntoView({ block: "nearest" });

  function showProgress({ loaded, total }) {
    if (loaded < total) bar.value = loaded / total;
    else status.replaceChildren(form.dataset.checking, document.createElement("progress"));
  }

  function release() {
    for (const each of controls) each.inert = false;
    form.ariaBusy = null;
    status.replaceChildren();
  }

  /** With unsaved changes in another form she is asked whether to leave, and may stay. */
  function releaseIfAsked(leaving) {
    if (!leaving.defaultPrevented) return;
    release();
    report(form, notice(form.dataset.stayed, "caution"));
  }

  try {
    const answer = await request("POST", address, await body, showProgress);
    if (wasAccepted(answer, address)) {
      form.dispatchEvent(new Event("saved"));
      addEventListener("beforeunload", releaseIfAsked, { once: true });
      return location.assign(answer.responseURL);
    }
    report(form, answer.response?.querySelector("[data-report]") ?? notice(form.dataset.offline));
  } catch (error) {
    report(form, notice(error.message));
  }
  release();
}

/** An accepted form ends in a redirect, whatever the next page then says. */
function wasAccepted({ status, responseURL }, address) {
  return status === 200 || (status && responseURL !== new URL(address, location).href);
}

function notice(text, tone = "bad") {
  const className = `notice ${tone}`;
  return Object.assign(document.createElement("p"), { className, textContent: text });
}

function report(form, content) {
  const place = form.querySelector(".report");
  place.replaceChildren(content);
  place.focus();
}
