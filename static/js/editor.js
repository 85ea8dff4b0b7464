// Turns what the user does in the editor into queued changes.

import { answered, showStep } from "./answers.js";
import { abilityOf, endVisit, isVisited, putBack, resolve, saveField, setValue, showRefusals, valueOf } from "./fields.js";
import { closeFinders } from "./finder.js";
import "./morphing.js";
import { byId, enqueue, isBusy, queuedFields, refresh, showState, start, whenSaved } from "./saving.js";

const editor = byId("editor");
const NUMBER_PAUSE = 30;
const TEXT_PAUSE = 250;
const DOUBLE_CLICK = 600;

editor.addEventListener("input", ({ target: field }) => {
  if (!field.matches("[data-was]")) return;
  // A number is often emptied before another is typed, so an empty one is saved only when the field is left.
  if (field.type === "number" && field.value === "") field.dataset.typing = "yes";
  else if (field.type === "number") saveField(field, NUMBER_PAUSE);
  else saveField(field, field.matches("select, [type=checkbox]") ? 0 : TEXT_PAUSE);
});
editor.addEventListener("focusout", ({ target, relatedTarget }) => {
  if (target.dataset.typing) saveField(target);
  // Switching to another window does not count as leaving the field, nor does pressing its own − or +.
  const stays = target === document.activeElement || target.closest(".stepper")?.contains(relatedTarget);
  if (!stays) endVisit();
});

function step(field, by) {
  if (field.type === "number") field.stepUp(by);
  else if (!Number.isNaN(Number(field.value))) field.value = Number((Number(field.value) + by).toFixed(6));
  saveField(field, NUMBER_PAUSE);
}

function act(button) {
  const { save: action, repeat, then, near, once, from, entry, ...details } = button.dataset;
  const values = { ability: abilityOf(button), ...details };
  if (button.name) Object.assign(values, { field: button.name, value: from ? byId(from).value : "" });
  if (from) byId(from).value = "";
  button.closest(".finder")?.querySelector("input").focus({ preventScroll: true });
  closeFinders(null, { clear: true });
  endVisit();
  enqueue({ action, values, then, near, messageId: from });
}

// Leaving waits for unsaved changes, so that the next page, or the PDF, has them.
function leaveWhenSaved(event, go) {
  if (!isBusy()) return;
  event.preventDefault();
  whenSaved(go);
}

// The second half of a double click is swallowed, even if the first has moved another button under the pointer.
let actedAt = -Infinity;
// Not every browser counts taps, so a second one within the same `data-once` element is swallowed too.
let chosenIn;
let actedAtScroll;

document.addEventListener("click", (event) => {
  const target = event.target.closest("a[href], button");
  const acts = target?.matches("button[data-save]:not([data-repeat])");
  const within = event.target.closest("[data-once]")?.id;
  const scrolledToAnother = within && scrollY !== actedAtScroll;
  const again = (event.detail > 1 && !scrolledToAnother) || (event.detail && within && within === chosenIn);
  if (acts && again && event.timeStamp - actedAt < DOUBLE_CLICK) return;
  actedAt = acts ? event.timeStamp : -Infinity;
  actedAtScroll = scrollY;
  chosenIn = target?.matches("[role=checkbox]") ? null : within;
  if (!target) return;
  const plainClick = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (target.matches("[data-step]")) step(target.parentNode.querySelector("input"), Number(target.dataset.step));
  else if (target.matches("[data-resolve]")) resolve(target);
  else if (target.matches("button[data-save]")) act(target);
  else if (target.matches(".why")) {
    const told = byId(target.getAttribute("aria-controls"));
    told.hidden = !told.hidden;
    target.ariaExpanded = String(!told.hidden);
  } else if (target.matches("[data-show]") && plainClick) {
    event.preventDefault();
    enqueue({ search: target.search, then: target.dataset.then });
  } else if (target.matches("a:not(#unsaved-sign-in, [href^='#'])") && plainClick) leaveWhenSaved(event, () => target.click());
});
document.addEventListener(
  "submit",
  (event) => leaveWhenSaved(event, () => event.target.requestSubmit(event.submitter)),
  { capture: true },
);

document.addEventListener("keydown", (event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (by && event.target.matches("[data-number]")) {
    event.preventDefault();
    step(event.target, by);
  }
  if (event.key === "Enter" && event.target.matches(".characteristic input")) {
    const fields = [...editor.querySelectorAll(".characteristic input")];
    const next = fields[fields.indexOf(event.target) + (event.shiftKey ? -1 : 1)];
    next?.focus();
    next?.select();
  }
});

// Undo, Redo and Escape.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  // Within text, the browser's own undo is the one expected.
  const emptySearch = field.matches(".finder input") && !field.value;
  const inText = field.matches("textarea, input:not([type=number], [type=checkbox])") && !emptySearch;
  const key = event.key.toLowerCase();
  const shortcut = (event.ctrlKey || event.metaKey) && !inText && (key === "z" || key === "y");
  const action = shortcut && (key === "y" || event.shiftKey ? "redo" : "undo");
  const unsaved = field.matches("input[data-was]:is([aria-invalid=true], [data-typing])");
  // Not in a textarea, where one stray key would throw away a page of writing.
  const escapes = key === "escape" && !event.isComposing && (unsaved || (field.matches("input") && isVisited(field)));
  // A value that was never saved is not in the history, so undoing it must leave the last real edit alone.
  if (escapes || (unsaved && action === "undo")) {
    event.preventDefault();
    putBack(field);
  } else if (action) {
    event.preventDefault();
    endVisit();
    enqueue({ action, values: {} });
  }
});

editor.addEventListener(
  "toggle",
  ({ target }) => {
    const asks = target.open && target.querySelector(":scope > [data-asks]");
    if (asks) import("./asking.js").then(({ ask }) => ask(asks));
  },
  { capture: true },
);

// Another tab or device may have changed the character meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || isBusy() || refresh());

// What sticks beneath the points bar needs to know how tall that is.
new ResizeObserver(([{ target }]) => editor.style.setProperty("--bar", `${target.offsetHeight}px`)).observe(editor.querySelector(".sticky"));

// On a slow connection, someone may have begun typing before this script arrived.
const squeezed = (text) => text.replace(/\s/g, "");
for (const field of editor.querySelectorAll("[data-was]")) {
  const known = field.options ? [...field.options].some((option) => option.defaultSelected) : true;
  if (known && squeezed(valueOf(field)) !== squeezed(field.dataset.was)) saveField(field);
}
showRefusals();
// After a reload, what is still waiting to be sent shows in its field.
for (const { id, values } of queuedFields()) if (byId(id)) setValue(byId(id), values.value);
start(answered);
showState();
showStep();
editor.querySelector(".ability.open")?.scrollIntoView();
editor.querySelector("[data-was][aria-invalid=true]")?.scrollIntoView({ block: "center" });
