// Handles each response of the server: messages, the address, and where the focus goes.

import { fieldRefused, fieldSaved, showRefusals } from "./fields.js";
import { byId, enqueue, isSearching, refresh, whenSaved } from "./saving.js";

const editor = byId("editor");
const NOTICE = 4000;

// False once the user has moved on or begun the next search, and then the focus must not be moved.
function isWaitingInSearch() {
  const active = document.activeElement;
  if (isSearching()) return false;
  return active === document.body || (active.matches(".finder input") && !active.value);
}

// A link within the page fires popstate too, and changes only what follows the #.
let shownQuery = location.search;
addEventListener("popstate", () => {
  if (location.search !== shownQuery) enqueue({ fromHistory: true });
  shownQuery = location.search;
});

function goToAddress(address, item) {
  // After Back or Forward, a new entry in the history would cut off those ahead of it.
  if (item.fromHistory || !address || address === location.pathname + location.search) return;
  history.pushState(null, "", address);
  shownQuery = location.search;
  if (item.then === "list-title") scrollTo(0, 0);
  const row = document.querySelector(".ability.open");
  if (!row) return;
  // Whoever has just added something wants to fill it in, unless it needs nothing more.
  const wanted = row.querySelector(".form[data-unfinished] > :is(.fields, .field) :is(input, select)") ?? byId("search");
  if (item.action && isWaitingInSearch()) {
    wanted?.focus({ preventScroll: true });
    if (wanted?.matches("[type=number], [data-number]")) wanted.select(); // so that typing replaces it
  }
  if (item.values?.how === "group") wanted.select(); // so that typing replaces its default name
  row.scrollIntoView({ block: row.offsetHeight > innerHeight * 0.8 ? "start" : "nearest" });
}

// A modifier just added shows its choices, unless the search has made the one that matters. The focus stays put.
function showModifier({ values }) {
  const details = [...editor.querySelectorAll(".modifiers > .part > details")].at(-1);
  const asks = details?.querySelector(".part-body > .fields :is(select, [type=number])");
  if (asks && !values.option && !values.text) details.open = true;
  if (document.activeElement.matches(".modifiers > .finder input")) document.activeElement.scrollIntoView({ block: "nearest" });
}

export function showStep() {
  const step = editor.querySelector("#steps [aria-current]");
  step?.parentNode.scrollTo({ left: step.offsetLeft - (step.parentNode.offsetWidth - step.offsetWidth) / 2 });
}

// What was being typed in the search just before an answer replaced it.
let searching = null;
byId("sender").addEventListener("htmx:beforeOnLoad", () => {
  searching = document.activeElement === byId("search") ? byId("search").value : null;
});

// An addition may open another section, whose search box takes over what was being typed.
function restoreSearch() {
  const search = byId("search");
  if (!search || searching === null) return;
  search.focus({ preventScroll: true });
  if (search.value === searching) return;
  search.value = searching;
  search.dispatchEvent(new Event("input", { bubbles: true }));
}

let noticeTimer;
function hideUndoneSoon() {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("undone").replaceChildren(), NOTICE);
}

function accepted(item, xhr) {
  // An Undo has taken away the companion that this page shows.
  const leaveFor = xhr.getResponseHeader("Editor-Leave");
  if (leaveFor) return whenSaved(() => location.replace(leaveFor));
  if (item.id) fieldSaved(item);
  byId(`${item.messageId}-message`)?.replaceChildren();
  if (item.action) restoreSearch();
  if (["undo", "redo"].includes(item.action)) hideUndoneSoon();
  goToAddress(xhr.getResponseHeader("Editor-Address"), item);
  showRefusals();
  byId(item.then)?.focus();
  // The pressed button was replaced by its opposite, which takes the focus.
  if (item.near && document.activeElement === document.body) byId(item.near)?.focus({ preventScroll: true });
  showStep();
  if (item.action === "add-modifier") showModifier(item);
  document.title = `${editor.querySelector("h1").textContent} · Narosia`;
}

export function answered(item, xhr) {
  if (xhr.status === 200) return accepted(item, xhr);
  if (item.id && !item.values.put_back) {
    fieldRefused(item, xhr);
    showRefusals();
  } else {
    byId("undone").replaceChildren();
    (byId(`${item.messageId}-message`) ?? byId("refused")).innerHTML = xhr.responseText;
    // A box that was emptied for the next sum gets the refused one back, to be corrected.
    const box = byId(item.messageId);
    if (box && !box.value) box.value = item.values.value;
    if (item.action) refresh(); // a refresh that was refused would only be refused again
  }
}
