// Sends a form without leaving the page, so that a refusal loses nothing that was typed or chosen.

import { request } from "./request.js";

export function sendInPlace(form) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, new FormData(form), event.submitter?.getAttribute("formaction") ?? form.action);
  });
}

export async function send(form, body, address) {
  if (form.ariaBusy) return;
  const status = form.querySelector(".sending");
  const bar = Object.assign(document.createElement("progress"), { max: 1, value: 0 });
  form.ariaBusy = "true";
  form.querySelector(".report").replaceChildren();
  status.replaceChildren(form.dataset.working, bar);
  status.scrollIntoView({ block: "nearest" });
  const answer = await request("POST", address, body, (sent) => {
    bar.value = sent.total && sent.loaded / sent.total;
  });
  // A form that was taken ends in a redirect, whatever the next page then says.
  if (answer.status && (answer.status === 200 || answer.responseURL !== new URL(address, location).href)) {
    form.dispatchEvent(new Event("saved"));
    return location.assign(answer.responseURL);
  }
  form.ariaBusy = null;
  status.replaceChildren();
  report(form, answer.response?.querySelector("[data-report]") ?? notice(form.dataset.offline));
}

export function notice(text) {
  return Object.assign(document.createElement("p"), { className: "notice bad", textContent: text });
}

export function report(form, content) {
  const place = form.querySelector(".report");
  place.replaceChildren(content);
  place.focus();
}
