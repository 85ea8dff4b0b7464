// Sends each press at the table once, and follows what others do without disturbing what is being typed.

import { REFUSED, randomKey, refusalIn, request } from "./transport.js";

const byId = (id) => document.getElementById(id);
const table = byId("at-table");
const POLL = 1500;
const SEARCH_PAUSE = 150;
const DOUBLE_TAP = 500;
const TOO_SOON_SHOWN = 4000;
const SAME_SPOT = 25; // pixels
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
  // The buttons of a question about real dice would send what the form held before, so they go.
  if (byId("answers").hasChildNodes()) showRefusal("");
  if (field.form?.matches("[data-at-once]")) field.form.requestSubmit();
  if (field.matches("[data-choice]")) redrawSums(field.form);
  if (field.id === "npc-search") searchNpcs();
  addUpPools();
});

let searchTimer = null;

function searchNpcs() {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => inOrder(() => refresh({ anyway: true })), SEARCH_PAUSE);
}

// Each poll brings the search along, and the NPCs that have been given a number, which stay on the list.
function addNpcSearch(query) {
  if (byId("npc-search")?.value) query.set("npc_query", byId("npc-search").value);
  for (const [id, value] of entered) {
    const ref = id.match(/^npc-(\d+)$/)?.[1];
    if (ref && Number(value)) query.append("counted", ref);
  }
}

// The id of the attack form that is being changed. Each poll sends its choices, and the server draws it with their sums.
let attackFormId = "";

function redrawSums(form) {
  attackFormId = form.id;
  inOrder(() => refresh({ anyway: true }));
}

function addAttackChoices(query) {
  for (const field of byId(attackFormId)?.querySelectorAll("[data-choice]") ?? []) {
    if (field.type !== "checkbox" || field.checked) query.append(field.name, field.value);
    entered.delete(field.id);
  }
}

// What the ticked spells of each pool would take.
function addUpPools() {
  for (const sum of table.querySelectorAll("[data-pool-sum]")) {
    const ticked = [...sum.form.querySelectorAll("[data-cost]:checked")];
    sum.value = ticked.reduce((total, box) => total + Number(box.dataset.cost), 0);
  }
}

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed(old, fresh) {
    // A fold stays as the user left it, unless its element is being reused for another.
    if (old.matches?.("details") && old.id !== fresh.id) old.open = fresh.open;
    return !(old.matches?.("[data-keep]") || (old.matches?.("input") && entered.has(old.id)));
  },
  beforeAttributeUpdated: (name) => name !== "open",
});

table.addEventListener("htmx:afterSwap", () => {
  for (const id of entered.keys()) if (byId(id)) putBack(byId(id));
  addUpPools();
});

// One request at a time, so that an old answer never lands on a newer one.
let lastRequest = Promise.resolve();
const inOrder = (task) => (lastRequest = lastRequest.then(task, task));

const ERRORS = {
  401: "Your sign-in has expired. Reload the page to sign in again.",
  403: "You can no longer do that here. Reload the page.",
  404: "This is no longer yours to see.",
  507: "The server’s disk is full, so nothing can be saved. Tell the site’s owner.",
};
const errorIn = (xhr) => (xhr.status === REFUSED ? refusalIn(xhr) : ERRORS[xhr.status]);
const whyOffline = (xhr) => errorIn(xhr) ?? "The server is not answering. This screen may be behind.";

function showMessage(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

async function refresh({ anyway = false } = {}) {
  const query = new URLSearchParams(location.search);
  query.set("seen", anyway ? "" : byId("board").dataset.seen);
  addAttackChoices(query);
  addNpcSearch(query);
  const answer = await request("GET", `${location.pathname}?${query}`, table, { target: "#board", swap: "morph" });
  showMessage("offline", answer.status === 200 || answer.status === 204 ? "" : whyOffline(answer));
}

let timer = null;

async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  await inOrder(() => refresh());
  clearTimeout(timer);
  timer = setTimeout(poll, POLL);
}

document.addEventListener("visibilitychange", poll);
timer = setTimeout(poll, POLL);

// A press that got no answer keeps its token, so that pressing again cannot make it happen twice.
let unanswered = null;
const waiting = [];

async function send(press) {
  // In a run of taps on Next, a refused one cancels those after it.
  if (press.after && !press.after.landed) return;
  const body = new FormData();
  for (const [name, value] of press.values) body.append(name, value);
  const content = `${press.address}?${new URLSearchParams(body)}`;
  if (unanswered?.content !== content) unanswered = { content, token: randomKey() };
  body.set("token", unanswered.token);
  body.set("moment", press.moment);
  const answer = await request("POST", press.address, table, { values: body });
  if (answer.status === 204 || answer.status === 409) unanswered = null;
  if (answer.status === 204) {
    press.landed = true;
    if (press.form.id === attackFormId) attackFormId = "";
    press.fields.forEach(clear);
    showRefusal("");
  } else if (answer.status !== 409) {
    showRefusal(errorIn(answer) ?? "That got no answer. Press it again: it will count only once.");
  } else if (answer.getResponseHeader("Content-Type") === "application/json") {
    ask(press, JSON.parse(answer.responseText));
  } else {
    showRefusal(answer.responseText);
  }
  await refresh();
}

function showRefusal(text, buttons = []) {
  showMessage("refusal", text);
  byId("answers").replaceChildren(...buttons);
}

// Real dice that could be read in several ways. Each answer sends the same press again, with the dice spelled out.
function ask(press, { question, answers, field }) {
  let answered = false;
  const buttons = answers.map(([label, real]) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    button.addEventListener("click", () => {
      // The press that asked may still be waiting for its refresh, which must not lose a quick answer.
      if (answered || waiting.some((each) => each !== press)) return tooSoon();
      answered = true;
      press.values.set(field, real);
      enqueue(press);
    });
    return button;
  });
  showRefusal(question, buttons);
  buttons[0].focus({ preventScroll: true });
}

let tooSoonTimer = null;

function tooSoon() {
  showMessage("too-soon", "That tap came too soon after the last, so it did not count.");
  clearTimeout(tooSoonTimer);
  tooSoonTimer = setTimeout(() => showMessage("too-soon", ""), TOO_SOON_SHOWN);
}

function clear(field) {
  if (field.matches("[data-stays]")) return;
  entered.delete(field.id);
  if (field.form?.matches("[data-at-once]")) return;
  if (field.type === "checkbox") field.checked = field.defaultChecked;
  else if (field.options) field.selectedIndex = Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  else field.value = field.defaultValue;
}

// The first that is on the page, in the order given.
const firstOf = (...selectors) => selectors.map((each) => document.querySelector(each)).find(Boolean);

async function enqueue(press) {
  const inFight = Boolean(press.form.closest("#fight"));
  waiting.push(press);
  table.ariaBusy = "true";
  try {
    await inOrder(() => send(press));
  } finally {
    waiting.shift();
    table.ariaBusy = String(waiting.length > 0);
  }
  // The button that was pressed may be gone, and the keyboard should not have to start again from the top.
  if (document.activeElement === document.body) {
    firstOf("#strike .primary", "#fight .primary", "#next button")?.focus({ preventScroll: true });
  }
  // The attack's form is taller than what takes its place, which can land off the top of a phone's screen.
  if (inFight && !press.form.isConnected) byId("clock")?.scrollIntoView({ block: "nearest" });
}

table.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const repeats = Boolean(submitter?.matches("[data-repeats]"));
  const after = repeats && waiting.at(-1)?.repeats ? waiting.at(-1) : null;
  if (waiting.length && !after && !form.matches("[data-at-once]")) return tooSoon();
  const question = submitter?.dataset.confirm;
  if (question && !confirm(question)) return;
  // Sends the fight's `moment` as the screen shows it now, even if a poll changes it before the request goes.
  // Each Next moves it on by one, so a run of them stops if anyone else acts in between.
  const moment = after ? Number(after.moment) + 1 : byId("board").dataset.moment;
  const fields = [...form.elements].filter((each) => each.matches(FIELDS));
  const values = new FormData(form);
  // Before iOS 16.4, FormData cannot be given the button.
  if (submitter?.name) values.append(submitter.name, submitter.value);
  const address = submitter?.hasAttribute("formaction") ? submitter.formAction : form.action;
  enqueue({ form, address, values, fields, moment, repeats, after });
});

// The second half of a double tap is swallowed, even if the first has moved another button under the finger.
// Only a button that is meant to be tapped again and again takes both.
let tapped = { timeStamp: -Infinity };

table.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.target.id === "refusal") showRefusal("");
  if (button?.dataset.choose) {
    const field = button.form.querySelector("select[name=attack]");
    field.value = button.dataset.choose;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.focus();
  } else if (button?.dataset.step) {
    const field = button.parentNode.querySelector("input");
    field.stepUp(Number(button.dataset.step));
    entered.set(field.id, field.value);
  } else if (button?.type === "submit" && event.detail) {
    const near = Math.hypot(event.clientX - tapped.clientX, event.clientY - tapped.clientY) < SAME_SPOT;
    const repeated = button.matches("[data-repeats]") && button.contains(tapped.target ?? null);
    if (near && !repeated && event.timeStamp - tapped.timeStamp < DOUBLE_TAP) {
      event.preventDefault();
      tooSoon();
    } else {
      tapped = event;
    }
  }
});

// Enter in a field would press the first of several buttons, and a key held down would press one again and again.
table.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.repeat || event.target.matches("[data-no-enter] input"))) event.preventDefault();
});
