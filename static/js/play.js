// Sends each press at the table once, and follows what others do without disturbing what is being typed.

import { randomKey, request } from "./transport.js";

const byId = (id) => document.getElementById(id);
const table = byId("at-table");
const POLL = 1500;
const DOUBLE_TAP = 500;
const FINGER = 25;
const FIELDS = "input:not([type=hidden]), select";

// What the user has entered, by the field's id. It outlives every refresh, and goes when its form is sent.
const entered = new Map();
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function putBack(field) {
  const value = entered.get(field.id);
  if (field.type === "checkbox") field.checked = value;
  // A choice that has gone leaves the list blank, so that nothing else is sent in its place.
  else if (field.value !== value) field.value = value;
}

table.addEventListener("input", ({ target: field }) => {
  entered.set(field.id, valueOf(field));
  if (field.form?.matches("[data-at-once]")) field.form.requestSubmit();
});

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed: (old) => !(old.matches?.("[data-keep]") || (old.matches?.("input") && entered.has(old.id))),
  beforeAttributeUpdated: (name) => name !== "open",
});

table.addEventListener("htmx:afterSwap", () => {
  for (const id of entered.keys()) if (byId(id)) putBack(byId(id));
});

// One request at a time, so that an old answer never lands on a newer one.
let turn = Promise.resolve();
const inTurn = (task) => (turn = turn.then(task, task));

const TROUBLES = {
  401: "Your sign-in has expired. Reload the page to sign in again.",
  403: "You can no longer do that here. Reload the page.",
  404: "This is no longer yours to see.",
};
const trouble = (status) => TROUBLES[status] ?? "The server is not answering. This screen may be behind.";

function showMessage(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

async function refresh() {
  const address = `${location.pathname}?seen=${byId("board").dataset.seen}`;
  const { status } = await request("GET", address, table, { target: "#board", swap: "morph" });
  showMessage("offline", status === 200 || status === 204 ? "" : trouble(status));
}

let timer = null;

async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  await inTurn(refresh);
  clearTimeout(timer);
  timer = setTimeout(poll, POLL);
}

document.addEventListener("visibilitychange", poll);
timer = setTimeout(poll, POLL);

// A press that got no answer keeps its token, so that pressing again cannot make it happen twice.
let unanswered = null;
let pressing = false;

async function send(form, address, body) {
  const content = `${address}?${new URLSearchParams(body)}`;
  if (unanswered?.content !== content) unanswered = { content, token: randomKey() };
  body.set("token", unanswered.token);
  body.set("moment", form.moment);
  const { status, responseText } = await request("POST", address, table, { values: body });
  if (status === 204) {
    unanswered = null;
    form.fields.forEach(clear);
    showMessage("refusal", "");
  } else if (status === 409) {
    unanswered = null;
    showMessage("refusal", responseText);
  } else {
    showMessage("refusal", TROUBLES[status] ?? "That got no answer. Press it again: it will count only once.");
  }
  await refresh();
}

function clear(field) {
  if (field.matches("[data-stays]")) return;
  entered.delete(field.id);
  if (field.form?.matches("[data-at-once]")) return;
  if (field.type === "checkbox") field.checked = field.defaultChecked;
  else if (field.options) field.selectedIndex = Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  else field.value = field.defaultValue;
}

table.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target } = event;
  if (pressing && !target.matches("[data-at-once]")) return;
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return;
  pressing = true;
  table.ariaBusy = "true";
  // Sends the fight's `moment` as the screen shows it now, even if a poll changes it before the request goes.
  const form = { moment: byId("board").dataset.moment, fields: [...target.querySelectorAll(FIELDS)] };
  const [address, body] = [target.action, new FormData(target, event.submitter)];
  try {
    await inTurn(() => send(form, address, body));
  } finally {
    pressing = false;
    table.ariaBusy = "false";
  }
  // The button that was pressed may be gone, and the keyboard should not have to start again from the top.
  if (document.activeElement === document.body) document.querySelector("#strike .primary, #next button")?.focus({ preventScroll: true });
  // The attack's form is taller than what takes its place, which can land off the top of a phone's screen.
  if (!target.isConnected) byId("strike")?.scrollIntoView({ block: "nearest" });
});

// The second half of a double tap is swallowed, even if the first has moved another button under the finger.
let tapped = { timeStamp: -Infinity };

table.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.target.id === "refusal") showMessage("refusal", "");
  if (button?.dataset.step) {
    const field = button.parentNode.querySelector("input");
    field.stepUp(Number(button.dataset.step));
    entered.set(field.id, field.value);
  } else if (button && event.detail) {
    const near = Math.hypot(event.clientX - tapped.clientX, event.clientY - tapped.clientY) < FINGER;
    if (near && event.timeStamp - tapped.timeStamp < DOUBLE_TAP) event.preventDefault();
    else tapped = event;
  }
});

// Enter in a field would press the first of several buttons, and a key held down would press one again and again.
table.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.repeat || event.target.matches("[data-no-enter] input"))) event.preventDefault();
});
