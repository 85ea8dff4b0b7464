// What was typed in the editor and refused, or changed elsewhere meanwhile. The tab keeps each until it is resolved.

const storageKey = `refused ${document.body.dataset.person}`;
const JUST_NOW = 1000;

// Each is a queued change, with the `message` that the server answered.
export const refusals = () => JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
export const isHere = (refusal) => refusal.path === location.pathname;

export function forget(path, id) {
  const others = refusals().filter((each) => each.path !== path || each.id !== id);
  sessionStorage.setItem(storageKey, JSON.stringify(others));
}

export function keep(refusal) {
  forget(refusal.path, refusal.id);
  sessionStorage.setItem(storageKey, JSON.stringify([...refusals(), refusal]));
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function notice(refusal) {
  const { path, id, label, character } = refusal;
  const link = make("a", { href: path + refusal.typedAt }, `${label}, for ${character}`);
  if (isHere(refusal)) Object.assign(link.dataset, { show: "", then: id });
  const discard = make("button", { type: "button" }, "Discard it");
  discard.addEventListener("click", () => {
    forget(path, id);
    document.dispatchEvent(new Event("refusal-discarded"));
  });
  // The field itself may have been removed, so the text can be copied from here.
  const typed = make("textarea", { readOnly: true, ariaLabel: "What you entered", value: refusal.shown });
  const details = make("details", {}, make("summary", {}, "What you entered"), typed, make("p", { className: "actions" }, discard));
  return make("div", { className: "notice error" }, make("strong", {}, "Not saved: "), link, details);
}

const list = document.getElementById("refused-fields") ?? make("div", { role: "alert" });
if (!list.isConnected) document.querySelector("main").prepend(list);
let listed = "[]";

// Those whose fields are on show have their messages there.
export function listRefusals() {
  const elsewhere = refusals().filter((each) => !(isHere(each) && document.getElementById(each.id)));
  if (JSON.stringify(elsewhere) === listed) return;
  listed = JSON.stringify(elsewhere);
  list.replaceChildren(...elsewhere.map(notice));
}
listRefusals();
document.addEventListener("refusal-discarded", listRefusals);

// Closing the tab would lose them. Following a link or sending a form does not.
let followedAt = -Infinity;
document.addEventListener("click", (event) => {
  if (event.target.closest("a[href]:not([data-show])")) followedAt = event.timeStamp;
});
document.addEventListener("submit", (event) => (followedAt = event.timeStamp));
addEventListener("beforeunload", (event) => {
  if (refusals().length && event.timeStamp - followedAt > JUST_NOW) event.preventDefault();
});
