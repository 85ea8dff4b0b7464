// A figure reached by keyboard shows its working. It floats, so that tabbing down a sheet moves nothing.

const peek = Object.assign(document.createElement("div"), { id: "peek", role: "tooltip" });
const MARGIN = 8;
let figure;

function workingOf(element) {
  if (element.matches(".why[aria-expanded=false]")) {
    return document.getElementById(element.getAttribute("aria-controls")).querySelector(".working");
  }
  return element.matches("details:not([open]) > summary") && element.parentNode.querySelector(":scope > .working:last-of-type");
}

function place() {
  if (!figure) return;
  const { top, bottom, right } = figure.getBoundingClientRect();
  const fitsBelow = bottom + peek.offsetHeight + MARGIN < innerHeight;
  peek.style.top = `${Math.max(0, fitsBelow ? bottom + MARGIN : top - MARGIN - peek.offsetHeight)}px`;
  peek.style.left = `${Math.max(MARGIN, right - peek.offsetWidth)}px`;
}

function hide() {
  figure?.removeAttribute("aria-describedby");
  figure = null;
  peek.remove();
}

function show(element) {
  const working = element.matches(":focus-visible") && workingOf(element);
  if (!working) return hide();
  figure = element;
  peek.replaceChildren(working.cloneNode(true));
  document.querySelector("main").append(peek);
  figure.setAttribute("aria-describedby", peek.id);
  place();
}

document.addEventListener("focusin", ({ target }) => show(target));
document.addEventListener("focusout", hide);
document.addEventListener("click", hide);
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
document.addEventListener("scroll", place, { capture: true });
// A save that lands after the Tab has changed the working.
document.addEventListener("htmx:afterSettle", () => figure && show(figure));
