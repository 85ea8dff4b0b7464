// The search boxes: offers appear as you type, arrows move through them, and Enter takes the first.
// If that is from another section, Enter only moves to it.

import { enqueue } from "./saving.js";
import { DISK_FULL, REFUSED, isSignedOut, refusalIn } from "./transport.js";

const offersOf = (finder) => finder.querySelector(".offers");
const buttonsOf = (finder) => [...finder.querySelectorAll(".offers button")];
const isCurrent = (finder) => finder.querySelector("[data-query]")?.dataset.query === finder.querySelector("input").value.trim();
let timer;

function requestOffers(input, wait) {
  offersOf(input.closest(".finder")).hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => htmx.trigger(input, "seek"), wait);
}

export function closeFinders(except, { clear = false } = {}) {
  for (const finder of document.querySelectorAll(".finder")) {
    if (finder === except) continue;
    offersOf(finder).hidden = true;
    offersOf(finder).replaceChildren();
    if (clear) finder.querySelector("input").value = "";
  }
}

function browse(input) {
  input.focus();
  requestOffers(input, 0);
}

document.addEventListener("input", (event) => event.target.matches(".finder input") && requestOffers(event.target, 60));
document.addEventListener("focusin", (event) => closeFinders(event.target.closest(".finder")));
document.addEventListener("click", (event) => {
  const wanted = event.target.closest("[data-seek]");
  if (wanted) browse(document.getElementById(wanted.dataset.seek));
  else if (event.target.matches(".finder input")) browse(event.target);
  else if (!event.target.closest(".finder")) closeFinders();
});

document.addEventListener("htmx:afterSwap", (event) => {
  const finder = event.target.closest(".finder");
  if (finder) offersOf(finder).scrollIntoView({ block: "nearest" });
});

function whyNoOffers(xhr) {
  const { status } = xhr;
  if (status === REFUSED) return refusalIn(xhr);
  if (isSignedOut(status)) return "Your sign-in has expired. Reload the page to sign in again.";
  if (status === 403) return "This is no longer yours to edit.";
  if (status === 404) return "This has been removed elsewhere. Reload the page.";
  if (status === DISK_FULL) return "The server’s disk is full. Tell the site’s owner.";
  return "The server is not answering. Enter adds the best match once it does.";
}

// The offers on show were for an earlier search, so the error replaces them.
function showFailure({ target, detail }) {
  const finder = target.closest(".finder");
  if (!finder) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
  notice.textContent = whyNoOffers(detail.xhr);
  offersOf(finder).replaceChildren(notice);
}
for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) document.addEventListener(name, showFailure);

// The search joins the queue of changes, so the box is free for the next one at once, even while offline.
function takeFirst(finder, input) {
  const query = input.value;
  const address = `${input.getAttribute("hx-get")}&${new URLSearchParams({ q: query })}`;
  const ability = finder.closest("[data-ability]")?.dataset.ability ?? "";
  clearTimeout(timer);
  closeFinders(null, { clear: true });
  enqueue({ action: finder.dataset.adds ?? "add", values: { ability }, firstOf: address, query });
}

// Enter was pressed before the offers came, and the first of them is from another section.
document.addEventListener("search-undecided", ({ detail: query }) => {
  document.getElementById("refused").append(`Nothing was added for “${query}”: the best match is in another section. `);
  const search = document.getElementById("search");
  if (search !== document.activeElement || search.value) return;
  search.value = query;
  browse(search);
  search.select(); // so that the next search, if it is on its way, replaces it
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea, select");
  const search = document.getElementById("search");
  if (search && ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey)))) {
    event.preventDefault();
    return browse(search);
  }
  const finder = event.target.closest(".finder");
  if (!finder) return;
  const input = finder.querySelector("input");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter" && event.repeat) {
    event.preventDefault(); // a key held down would add the offer that it has just moved to
  } else if (event.key === "Escape") {
    input.focus();
    closeFinders();
  } else if (step) {
    event.preventDefault();
    if (offersOf(finder).hidden) return browse(input);
    const buttons = buttonsOf(finder);
    (buttons[buttons.indexOf(event.target) + step] ?? input).focus();
  } else if (event.key === "Enter" && event.target === input && input.value.trim() && !event.isComposing) {
    // The offers on show may be for what was typed a moment ago.
    if (!isCurrent(finder) || offersOf(finder).hidden) return takeFirst(finder, input);
    const [first] = buttonsOf(finder);
    if (!first?.matches("[data-elsewhere]")) return first?.click();
    event.preventDefault(); // or the same keystroke would press it
    first.focus();
  }
});
