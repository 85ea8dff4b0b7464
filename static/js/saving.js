// Sends the editor's changes one at a time, in order, and keeps each until the server has answered it.

import { refusals } from "./refusals.js";
import { DISK_FULL, REFUSED, isSignedOut, randomKey, request, retryDelay, sendBeacon } from "./transport.js";

export const byId = (id) => document.getElementById(id);
const base = byId("editor").dataset.base;
const storageKey = `unsaved ${base}`;
const windowKey = randomKey();

// In session storage, so that it outlives a reload or a trip to the sign-in page. An item has:
//   action, values  the change to post; without them it only fetches the page's regions, at `search`
//   id              the field that it saves
//   firstOf, query  a search whose first offer is still to be fetched
//   then, near      the element to focus afterwards; `near` only if the focus has been lost
const queue = JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
const idle = [];
let sending = null;
let timer = null;
let failures = 0;
let requests = 0;
let answered = () => {};

const firstChange = () => queue.find((item) => item.action);
const isUndoOrRedo = (item) => ["undo", "redo"].includes(item?.action);

export const queuedFields = () => queue.filter((item) => item.id);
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
  // A refusal is cleared by the user's next change, so that one already in the queue cannot wipe it unread.
  // A search that was entered before its offers came leaves it, as several can be refused in a row.
  if (item.action && !item.firstOf) byId("refused").replaceChildren();
  // Only the last in line is replaced: a newer value must not overtake an Undo.
  const last = queue.at(-1);
  const sameVisit = item.values?.visit && item.values.visit === last?.values?.visit;
  if (sameVisit && !last.token && !item.values.put_back) last.values.value = item.values.value;
  else queue.push(item);
  nameEntry();
  changed();
  clearTimeout(timer);
  timer = setTimeout(send, wait);
}

// Queues a reload of the page's regions, at whatever address it has by then.
export const refresh = () => enqueue({});

export function unqueue(isUnwanted) {
  queue.splice(0, queue.length, ...queue.filter((item) => item === sending || !isUnwanted(item)));
}

// For a field that may differ from what the server sent. The next answer then has its part in full.
export const forgetDigest = (field) => field?.closest("[data-digest]")?.removeAttribute("data-digest");

// The field now holds this value on the server, so its next change starts from that.
export function followOn(id, value) {
  if (byId(id)) byId(id).dataset.was = value;
  forgetDigest(byId(id));
  for (const next of queue) if (next.id === id) next.values.was = value;
}

// An Undo acts on the entry that the page offers once the changes made before it are answered.
function nameEntry() {
  const next = firstChange();
  if (isUndoOrRedo(next)) next.values.entry ??= byId(next.action).dataset.entry;
}

function giveToken(item) {
  item.token ||= `${windowKey}.${++requests}`;
  changed();
}

export function showState() {
  const unsaved = failures > 0 || refusals().length > 0;
  if (unsaved) byId("saved").textContent = "Not saved";
  else byId("saved").textContent = firstChange() ? "Saving…" : "Saved";
  byId("saved").classList.toggle("loud", unsaved);
  byId("unsaved").hidden = !failures;
}

function changed() {
  sessionStorage.setItem(storageKey, JSON.stringify(queue.filter((item) => item.action)));
  showState();
}

// Turns a search into the change that its first offer stands for, and gives the search's status.
async function chooseFirst(item) {
  const { status, responseText } = await request("GET", item.firstOf, byId("sender"));
  if (status === 200) {
    const offers = new DOMParser().parseFromString(responseText, "text/html");
    const { save, elsewhere, ...details } = offers.querySelector("[data-query] button")?.dataset ?? {};
    item.undecided = elsewhere !== undefined;
    if (item.undecided) return status;
    Object.assign(item, { action: save ?? item.action, values: { ...item.values, ...details } });
  }
  // If what was searched within has gone, the change itself is refused with the reason.
  if (status === 200 || status === 404 || status === REFUSED) delete item.firstOf;
  return status;
}

// An Undo waiting just behind a change that was not made would take back something else.
function dropNextUndos() {
  while (isUndoOrRedo(firstChange())) queue.splice(queue.indexOf(firstChange()), 1);
}

// Its first offer is from another section, so the user has to see it first.
function returnSearch(item) {
  sending = null;
  failures = 0;
  queue.shift();
  dropNextUndos();
  changed();
  document.dispatchEvent(new CustomEvent("search-undecided", { detail: item.query }));
  send();
}

// Of the parts that the server need not send again. One in which the user has typed may no longer be as it was sent.
function digests(item) {
  const parts = [...document.querySelectorAll("[data-digest]")];
  const untouched = parts.filter((part) => !part.contains(byId(item.id)) && !part.contains(document.activeElement));
  return untouched.map((part) => part.dataset.digest).join(" ");
}

async function send() {
  clearTimeout(timer);
  if (sending) return;
  if (!queue.length) return idle.splice(0).forEach((then) => then());
  const item = (sending = queue[0]);
  if (item.action) giveToken(item);
  const searched = item.firstOf && (await chooseFirst(item));
  if (item.undecided) return returnSearch(item);
  if (item.firstOf) {
    sending = null;
    return failed(searched);
  }
  const xhr = item.action
    ? await request("POST", `${base}${item.action}/`, byId("sender"), { values: { ...item.values, token: item.token, digests: digests(item) } })
    : await request("GET", base + (item.search ?? location.search), byId("sender"));
  sending = null;
  if (![200, 409, REFUSED].includes(xhr.status)) return failed(xhr.status);

  queue.shift();
  failures = 0;
  if (xhr.status !== 200) {
    dropNextUndos();
  } else if (isUndoOrRedo(item)) {
    // Text typed in a field after its Undo overwrites what the Undo restored. Any other field may be in conflict.
    const visit = decodeURIComponent(xhr.getResponseHeader("Editor-Undone-Visit") ?? "");
    for (const { values } of queuedFields()) {
      if (visit.startsWith(`${values.ability} ${values.field} `)) delete values.was;
    }
  }
  answered(item, xhr);
  nameEntry();
  changed();
  send();
}

function whyUnsaved(status) {
  if (isSignedOut(status)) return "Your sign-in has expired. What you entered is kept.";
  if (status === 403 || status === 404) return "This sheet has been deleted, or is no longer yours to edit.";
  if (status === DISK_FULL) return "The server’s disk is full. What you entered is kept in this tab, and will be saved when there is room. Tell the site’s owner.";
  if (status === 400 || status === 413) return "The server cannot take that much text. Copy what you need, and discard the change.";
  return "The server is not answering. What you entered is kept, and will be sent again.";
}

function failed(status) {
  byId("unsaved-why").textContent = whyUnsaved(status);
  byId("unsaved-sign-in").hidden = !isSignedOut(status);
  failures += 1;
  changed();
  timer = setTimeout(send, retryDelay(failures));
}

byId("retry").addEventListener("click", send);
byId("discard").addEventListener("click", () => {
  if (!confirm("Throw away the changes that are not saved?")) return;
  queue.length = 0;
  changed();
  location.reload();
});
addEventListener("online", send);
document.addEventListener("refusal-discarded", showState);

let signingIn = false;
byId("unsaved-sign-in").addEventListener("click", () => (signingIn = true));
addEventListener("beforeunload", (event) => firstChange() && !signingIn && event.preventDefault());

// A tab closed in the middle of a word still sends it. Only the first change goes, as beacons arrive in any order.
addEventListener("pagehide", () => {
  const item = firstChange();
  if (!item || item.firstOf) return;
  giveToken(item);
  sendBeacon(`${base}${item.action}/`, { ...item.values, token: item.token });
});
