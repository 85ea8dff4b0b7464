// The Treasure page polls for what others do. That must not disturb an open fold, or a form that has been begun.

const page = document.getElementById("treasure");

page.addEventListener("input", ({ target }) => target.form.toggleAttribute("data-begun", true), { capture: true });
page.addEventListener("htmx:beforeRequest", (event) => document.hidden && event.preventDefault());

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed: (old) => !old.matches?.("form[data-begun]"),
  beforeAttributeUpdated: (name) => name !== "open",
});
