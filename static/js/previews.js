// An element marked `data-preview` is filled by htmx. If that fails, it shows the error and tries again.
// The attribute's value says what is missing.

import { DISK_FULL, REFUSED, csrfToken, isSignedOut, refusalIn, retryDelay } from "./transport.js";

const WAITING_ITS_TURN = 429; // no error: heavy.js says so

const failures = new Map(); // by preview

const previewOf = (detail) => detail.target?.closest("[data-preview]");

function reason(xhr) {
  const { status } = xhr;
  if (status === REFUSED) return refusalIn(xhr);
  if (isSignedOut(status)) return "Your sign-in has expired.";
  if (status === 403 || status === 404) return "This has been deleted, or is no longer open to you.";
  if (status === 400 || status === 413) return "The server could not take that much text.";
  if (status === 500) return "The server met an error. Trying again…";
  if (status === DISK_FULL) return "The server’s disk is full. Trying again…";
  return "The server is not answering. Trying again…";
}

function showError(preview, failure, { target, xhr }) {
  if (!failure.notice) {
    failure.notice = document.getElementById("preview-failed").content.firstElementChild.cloneNode(true);
    target.before(failure.notice);
  }
  const said = failure.notice.querySelector("span");
  const why = `${preview.dataset.preview} ${reason(xhr)}`;
  if (said.textContent !== why) said.textContent = why; // or a screen reader would repeat it at each try
  const signIn = failure.notice.querySelector("a");
  signIn.search = new URLSearchParams({ next: location.pathname + location.search });
  signIn.hidden = !isSignedOut(xhr.status);
  target.hidden = true;
  target.ariaBusy = null;
}

function failed({ detail }) {
  const preview = previewOf(detail);
  if (!preview) return;
  if (!failures.has(preview)) failures.set(preview, { count: 0 });
  const failure = failures.get(preview);
  if (detail.xhr.status !== WAITING_ITS_TURN) {
    failure.count += 1;
    showError(preview, failure, detail);
  }
  if (detail.xhr.status === REFUSED) return;
  const { verb, path, elt } = detail.requestConfig;
  failure.timer = setTimeout(() => htmx.ajax(verb, path, { source: elt }).catch(() => {}), retryDelay(failure.count || 1));
}

for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) document.addEventListener(name, failed);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const preview = previewOf(detail);
  if (!preview) return;
  clearTimeout(failures.get(preview)?.timer);
  detail.target.ariaBusy = "true";
  // Signing in again in another tab replaces the token that the page was given.
  if (detail.verb === "post") detail.parameters.csrfmiddlewaretoken = csrfToken();
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const preview = previewOf(detail);
  if (!preview || detail.isError) return;
  failures.get(preview)?.notice?.remove();
  failures.delete(preview);
  detail.target.hidden = false;
  detail.target.ariaBusy = null;
});
