// The editor's odds are asked for only while their panel is open, and again once the saves have paused.

const panel = document.getElementById("odds");
const PAUSE = 400;
let timer = null;

const refresh = () => panel.open && htmx.trigger(document.getElementById("odds-foe") ?? "#odds-body", "wanted");

panel.addEventListener("toggle", refresh);
document.getElementById("sender").addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE);
});
