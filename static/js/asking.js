// An element marked data-asks is filled from the server while its <details> is open, so a closed one costs nothing.

import { byId } from "./saving.js";

const FAILED = "This could not be fetched. Close it and open it again to retry.";
const latest = new WeakMap(); // by element: its newest request, since answers can arrive in any order

export async function ask(element) {
  const asked = fetch(byId("editor").dataset.base + element.dataset.asks, { headers: { "HX-Request": "true" } });
  latest.set(element, asked);
  const html = await asked.then((answer) => (answer.ok ? answer.text() : FAILED)).catch(() => FAILED);
  if (latest.get(element) === asked) element.innerHTML = html;
}

byId("sender").addEventListener("htmx:afterRequest", () => {
  document.querySelectorAll("details[open] > [data-asks]").forEach(ask);
});
