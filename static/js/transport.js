// How the editor, play and the previews talk to the server.

const LONGEST_WAIT = 8000;

// Read each time: signing in again in another tab replaces it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export const isSignedOut = (status) => status === 401 || (status === 403 && !csrfToken());

export const DISK_FULL = 507;

// The answer is then a sentence, as HTML, and trying again would not change it.
export const REFUSED = 422;
export const refusalIn = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html").body.textContent;

// With its token a change lands once, however often or late it is sent.
export const randomKey = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");

export const retryDelay = (failures) => Math.min(LONGEST_WAIT, 500 * 2 ** failures);

// Resolves with the finished XMLHttpRequest, whose status is 0 if there was no answer. `options` are those of htmx.ajax.
// htmx runs one request at a time for each `source` element, so a caller waits for one to end before it sends the next.
export async function request(verb, address, source, options = {}) {
  let answer = { status: 0 };
  const keep = ({ target, detail }) => target === source && (answer = detail.xhr);
  source.addEventListener("htmx:afterRequest", keep);
  const headers = { "X-CSRFToken": csrfToken() };
  await htmx.ajax(verb, address, { source, headers, swap: "none", ...options }).catch(() => {});
  source.removeEventListener("htmx:afterRequest", keep);
  return answer;
}

// For a page that is closing. Nothing comes back.
export function sendBeacon(address, values) {
  navigator.sendBeacon(address, new URLSearchParams({ ...values, csrfmiddlewaretoken: csrfToken() }));
}
