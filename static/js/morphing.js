// An htmx swap must keep what the user has typed, the panels that they opened, and error messages.

import { current, forgetDigest, isQueued } from "./saving.js";

function keepsTypedValue(field, fresh) {
  const ownAnswer = current()?.id === field.id && !current().values.put_back;
  if (isQueued(field.id) || field.dataset.typing) return true;
  if (field.ariaInvalid === "true") return !ownAnswer || field === document.activeElement;
  const typed = field.matches("textarea, input:not([type=checkbox])");
  // The server tidies what it stores, and that must not eat a trailing space. A change from elsewhere does show.
  return typed && field === document.activeElement && (ownAnswer || field.dataset.was === fresh.dataset.was);
}

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed(old, fresh) {
    if (!(old instanceof Element) || !old.id || old.id !== fresh.id) return true;
    // The server sends only the tag of a part that the page said it has.
    if (old.matches("[data-keep], .message") || fresh.matches("[data-same]")) return false;
    if (old.matches("[data-keep-value]") && old.value) {
      fresh.querySelector(`[value="${CSS.escape(old.value)}"]`)?.setAttribute("selected", "");
    }
    const keeps = old.matches("[data-was]") && keepsTypedValue(old, fresh);
    if (keeps) forgetDigest(old);
    return !keeps;
  },
  beforeAttributeUpdated(name, element) {
    if (name === "open") return false;
    return !((name === "hidden" && element.matches(".told")) || (name === "aria-expanded" && element.matches(".why")));
  },
});
