// What follows each answer of the server: messages, the address, and where the focus goes.

import { byId, enqueue, isQueued, isSearching } from "./saving.js";

const editor = byId("editor");
const NOTICE = 4000;

export const setValue = (field, value) => (field[field.type === "checkbox" ? "checked" : "value"] = value);

const conflicts = new Map();

export function resolve(button) {
  const slot = button.closest(".message");
  const item = conflicts.get(slot.id);
  const now = button.parentNode.dataset.now;
  const field = byId(item.id);
  slot.replaceChildren();
  if (field) {
    field.ariaInvalid = null;
    field.dataset.was = now;
    if (button.dataset.resolve === "theirs") setValue(field, now);
    field.focus();
  }
  enqueue(button.dataset.resolve === "mine" ? { ...item, tried: false, values: { ...item.values, was: now } } : { search: location.search });
}

// False once the user has moved on or begun the next search, and then the focus is theirs to keep.
function isWaitingInSearch() {
  const active = document.activeElement;
  if (isSearching()) return false;
  return active === document.body || (active.matches(".finder input") && !active.value);
}

function follow(address, item) {
  if (!address || address === location.pathname + location.search) return;
  history.pushState(null, "", address);
  if (item.then === "list-title") scrollTo(0, 0);
  const row = document.querySelector(".ability.open");
  if (!row) return;
  // Whoever has just added something wants to fill it in, unless it needs nothing more.
  const wanted = row.querySelector(".form[data-unfinished] > :is(.fields, .field) :is(input, select)") ?? byId("search");
  if (item.action && isWaitingInSearch()) wanted?.focus({ preventScroll: true });
  if (item.values?.how === "group") wanted.select(); // its name is only a stand-in
  row.scrollIntoView({ block: row.offsetHeight > innerHeight * 0.8 ? "start" : "nearest" });
}

function unfold(details, item) {
  if (!details || item.values.option || item.values.text || !details.querySelector(".part-body > .fields :is(select, [type=number])")) return;
  details.open = true;
  if (isWaitingInSearch()) details.querySelector(".fields :is(input, select)").focus();
}

export function showStep() {
  const step = editor.querySelector("#steps [aria-current]");
  step?.parentNode.scrollTo({ left: step.offsetLeft - (step.parentNode.offsetWidth - step.offsetWidth) / 2 });
}

// What the page held just before an answer replaced it.
let before = {};
byId("sender").addEventListener("htmx:beforeRequest", () => (before = { undo: byId("undo")?.title, redo: byId("redo")?.title }));
byId("sender").addEventListener("htmx:beforeOnLoad", () => {
  before.search = document.activeElement === byId("search") ? byId("search").value : null;
});

// An addition may open another section, whose search box takes over what was being typed.
function carryOnSearching() {
  const search = byId("search");
  if (!search || typeof before.search !== "string") return;
  search.focus({ preventScroll: true });
  if (search.value === before.search) return;
  search.value = before.search;
  search.dispatchEvent(new Event("input", { bubbles: true }));
}

// What was undone may be in a section that is not on show.
let noticeTimer;
function tellWound(action) {
  if (!before[action]) return;
  byId("wound").textContent = `${action === "undo" ? "Undone" : "Redone"}: ${before[action]}`;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("wound").replaceChildren(), NOTICE);
}

export function answered(item, xhr) {
  const field = item.id && byId(item.id);
  const slot = byId(`${item.id ?? item.messageId}-message`) ?? byId("refused");
  if (xhr.status === 200) {
    if (item.action) slot.replaceChildren();
    if (field) {
      field.dataset.was = item.values.value;
      field.ariaInvalid = null;
    }
    if (item.action) carryOnSearching();
    tellWound(item.action);
    follow(xhr.getResponseHeader("Editor-Address"), item);
    byId(item.then)?.focus();
    // The button that was pressed has given way to its opposite.
    if (item.near && document.activeElement === document.body) byId(item.near)?.focus({ preventScroll: true });
    showStep();
    // A modifier just added shows its choices, unless the search has already made the one that matters.
    if (item.action === "add-modifier") unfold([...editor.querySelectorAll(".modifiers > .part > details")].at(-1), item);
    document.title = `${editor.querySelector("h1").textContent} · Narosia`;
  } else if (!isQueued(item.id) || !item.id) {
    slot.innerHTML = xhr.responseText;
    conflicts.set(slot.id, item);
    if (field) field.ariaInvalid = "true";
    // After a reload the page no longer holds what was typed, so it is put back beside its message.
    if (field && field.type !== "checkbox" && !field.dataset.typing) field.value = item.values.value;
  }
}
