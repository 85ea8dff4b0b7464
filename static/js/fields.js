// One field of the editor: saving it, putting it back, and showing why it was not saved.

import { forget, isHere, keep, listRefusals, refusals } from "./refusals.js";
import { byId, enqueue, followOn, isQueued, queuedFields, refresh, unqueue } from "./saving.js";
import { randomKey } from "./transport.js";

export const abilityOf = (element) => element.closest("[data-ability]")?.dataset.ability ?? "";
export const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "on" : "") : field.value);
export const setValue = (field, value) => (field[field.type === "checkbox" ? "checked" : "value"] = value);

// A visit lasts from entering a field to leaving it. All that is typed in it is one step for Undo.
let visit = null;
export const endVisit = () => (visit = null);
export const isVisited = (field) => visit?.id === field.id;

function changeTo(field) {
  const values = { ability: abilityOf(field), field: field.name, value: valueOf(field), was: field.dataset.was };
  if (isVisited(field)) values.visit = visit.key;
  const names = { label: field.labels[0].textContent.trim(), character: document.querySelector("h1").textContent };
  return { action: "change", id: field.id, values, path: location.pathname, typedAt: location.search, ...names };
}

const lastEntered = (field) => queuedFields().findLast(({ id }) => id === field.id)?.values.value ?? field.dataset.was;

export function saveField(field, wait = 0) {
  delete field.dataset.typing;
  if (field.type === "checkbox") endVisit();
  else if (!isVisited(field)) visit = { id: field.id, key: randomKey(), start: lastEntered(field) };
  enqueue(changeTo(field), wait);
}

function clearRefusal(id) {
  forget(location.pathname, id);
  byId(`${id}-message`)?.replaceChildren();
  byId(id)?.removeAttribute("aria-invalid");
}

// Back to the value from before this visit, leaving no trace in the history.
export function putBack(field) {
  delete field.dataset.typing;
  clearRefusal(field.id);
  setValue(field, isVisited(field) ? visit.start : field.dataset.was);
  if (!isVisited(field)) return refresh();
  const change = changeTo(field);
  enqueue({ ...change, values: { ...change.values, put_back: "yes" } });
  field.dataset.was = visit.start;
  endVisit();
}

export function resolve(button) {
  const field = byId(button.closest(".message").id.replace(/-message$/, ""));
  field.dataset.was = button.parentNode.dataset.now;
  clearRefusal(field.id);
  unqueue((item) => item.id === field.id);
  field.focus();
  endVisit();
  if (button.dataset.resolve === "mine") return saveField(field);
  setValue(field, field.dataset.was);
  refresh();
}

export function fieldSaved(item) {
  clearRefusal(item.id);
  // After putting back, the answer itself says what the field holds, unless more has been typed since.
  if (!item.values.put_back || isQueued(item.id)) followOn(item.id, item.values.value);
}

export function fieldRefused(item, xhr) {
  const putBackTo = xhr.getResponseHeader("Editor-Put-Back");
  if (putBackTo !== null) {
    item.values.was = putBackTo;
    followOn(item.id, putBackTo);
    refresh();
  }
  if (isQueued(item.id)) return;
  const option = [...(byId(item.id)?.options ?? [])].find(({ value }) => value === item.values.value);
  const refusal = { ...item, message: xhr.responseText, shown: option?.text ?? item.values.value };
  keep(refusal);
  if (byId(item.id)) mark(byId(item.id), refusal);
}

function mark(field, { values, message }) {
  byId(`${field.id}-message`).innerHTML = message;
  field.ariaInvalid = "true";
  // A page drawn since holds the saved value, and typing on from that would hide a conflict.
  if (values.was !== undefined) field.dataset.was = values.was;
  if (!field.dataset.typing && valueOf(field) !== values.value) setValue(field, values.value);
  for (let fold = field.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
}

export function showRefusals() {
  for (const refusal of refusals().filter(isHere)) {
    const field = byId(refusal.id);
    if (field && field.ariaInvalid !== "true") mark(field, refusal);
  }
  listRefusals();
}
