// Sends the editor's changes one at a time, in order, and keeps each until the server has answered it.

export const byId = (id) => document.getElementById(id);
const base = byId("editor").dataset.base;
const storageKey = `unsaved ${base}`;
const LONGEST_WAIT = 8000;

// In session storage, so that it outlives a reload or a trip to the sign-in page.
const queue = JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
const idle = [];
let sending = null;
let timer = null;
let failures = 0;
let answered = () => {};

export const current = () => sending;
export const isQueued = (id) => queue.some((item) => item.id === id && item !== sending);
export const isSearching = () => queue.some((item) => item.firstOf);
export const isBusy = () => queue.length > 0;
export const whenSaved = (then) => (queue.length ? (idle.push(then), send()) : then());

export function start(onAnswer) {
  answered = onAnswer;
  send();
}

// `item.id` names the field, whose newer value replaces one still waiting. `wait` lets a burst of typing finish.
export function enqueue(item, wait = 0) {
  // Only the last in line is replaced: a newer value must not overtake an Undo.
  const last = queue.at(-1);
  if (item.id && last?.id === item.id && !last.tried) last.values.value = item.values.value;
  // Setting a field twice is harmless. Anything else carries a token, so that it lands once however often it is sent.
  else queue.push({ ...item, token: item.id ? "" : crypto.getRandomValues(new Uint32Array(3)).join("") });
  changed();
  clearTimeout(timer);
  timer = setTimeout(send, wait);
}

export function showState() {
  const marked = document.querySelector("#editor [aria-invalid=true]");
  byId("saved").textContent = failures || marked ? "Not saved" : queue.some((item) => item.action) ? "Saving…" : "Saved";
  byId("saved").classList.toggle("loud", Boolean(failures || marked));
  byId("unsaved").hidden = !failures;
}

function changed() {
  sessionStorage.setItem(storageKey, JSON.stringify(queue.filter((item) => item.action)));
  showState();
}

function csrfToken() {
  // Read each time: signing in again in another tab replaces it.
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

// Turns a search into the change that its first offer stands for, and gives the search's status.
async function chooseFirst(item) {
  const response = await fetch(item.firstOf, { headers: { "HX-Request": "true" } });
  const offers = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.ok) {
    const { save, ...details } = offers.querySelector("[data-query] button")?.dataset ?? {};
    Object.assign(item, { action: save ?? item.action, values: { ...item.values, ...details } });
  }
  // If what was searched within has gone, the change itself is refused with the reason.
  if (response.ok || response.status === 404) delete item.firstOf;
  return response.status;
}

async function send() {
  clearTimeout(timer);
  if (sending) return;
  if (!queue.length) return idle.splice(0).forEach((then) => then());
  const item = (sending = queue[0]);
  item.tried = true;
  const searched = item.firstOf && (await chooseFirst(item).catch(() => 0));
  if (item.firstOf) {
    sending = null;
    return failed(searched);
  }
  let xhr;
  byId("sender").addEventListener("htmx:afterRequest", (event) => (xhr = event.detail.xhr), { once: true });
  const request = { source: "#sender", swap: "none", headers: { "X-CSRFToken": csrfToken() } };
  const sent = item.action
    ? htmx.ajax("POST", `${base}${item.action}/`, { ...request, values: { ...item.values, token: item.token } })
    : htmx.ajax("GET", base + item.search, request);
  await sent.catch(() => {});
  sending = null;
  if (![200, 409, 422].includes(xhr?.status)) return failed(xhr?.status);

  queue.shift();
  failures = 0;
  // What waits for the same field now follows on from this value.
  if (xhr.status === 200) for (const next of queue) if (item.id && next.id === item.id) next.values.was = item.values.value;
  // What was typed after an Undo stands over whatever that brought back.
  if (["undo", "redo"].includes(item.action)) for (const next of queue) if (next.id) delete next.values.was;
  answered(item, xhr);
  changed();
  send();
}

function failed(status) {
  const signedOut = status === 401 || status === 403;
  const reasons = { 404: "This character has been deleted, or is no longer yours." };
  byId("unsaved-why").textContent = signedOut
    ? "Your sign-in has expired. What you entered is kept."
    : (reasons[status] ?? "The server is not answering. What you entered is kept, and will be sent again.");
  byId("unsaved-sign-in").hidden = !signedOut;
  failures += 1;
  changed();
  timer = setTimeout(send, Math.min(LONGEST_WAIT, 500 * 2 ** failures));
}

byId("retry").addEventListener("click", send);
byId("discard").addEventListener("click", () => {
  if (!confirm("Throw away the changes that are not saved?")) return;
  queue.length = 0;
  changed();
  location.reload();
});
addEventListener("online", send);

let signingIn = false;
byId("unsaved-sign-in").addEventListener("click", () => (signingIn = true));
addEventListener("beforeunload", (event) => failures && queue.some((item) => item.action) && !signingIn && event.preventDefault());

// A tab closed in the middle of a word still sends it. Sending twice is harmless.
addEventListener("pagehide", () => {
  for (const { action, values, token } of queue.filter((item) => item.action && !item.firstOf)) {
    const follows = sending?.values && values.field === sending.values.field && values !== sending.values;
    const body = new URLSearchParams({ ...values, token, csrfmiddlewaretoken: csrfToken() });
    if (follows) body.delete("was");
    navigator.sendBeacon(`${base}${action}/`, body);
  }
});
