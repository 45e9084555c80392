// Sends a request and parses the page that answers it.
// Unlike fetch, XMLHttpRequest reports an upload's progress, and parses a page with no script
// of ours turning text into markup.

/** Resolves with the finished request. Its status is 0 if no answer came. */
export function request(method, address, body = null, onProgress = null) {
  return new Promise((resolve) => {
    const call = new XMLHttpRequest();
    call.open(method, address);
    call.responseType = "document";
    if (method === "GET") call.timeout = 30_000;
    if (onProgress) call.upload.onprogress = onProgress;
    call.onloadend = () => resolve(call);
    call.send(body);
  });
}
