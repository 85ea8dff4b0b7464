// The page's half of builder/views/heavy.py. For a form, button, link or htmx request within `data-heavy`, it shows
// the server's progress. It sends a form or link again if the server had no room, as previews.js does a preview.

import { randomKey, retryDelay } from "./transport.js";

const ASK_EVERY = 600;
const SPEAK_EVERY = 5000;
// After this many askings that find no job, the user has probably stopped the page from loading.
const MOST_UNANSWERED = 30;
const LONGEST_PREVIEW = 120_000;

const notice = document.getElementById("heavy");
const spoken = document.getElementById("heavy-spoken");
const jobs = new WeakMap(); // by element
let spokenAt = -Infinity;

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

// `outcome` gives "done" or "again", or nothing while there is no answer.
function jobOf(element) {
  const marked = element?.closest("[data-heavy]");
  if (marked && !jobs.has(marked)) jobs.set(marked, { ticket: randomKey(), outcome: () => "done" });
  return jobs.get(marked);
}

function show(text) {
  notice.textContent = text && `${text}…`;
  notice.hidden = !text;
  if (text && performance.now() - spokenAt < SPEAK_EVERY) return;
  spokenAt = text ? performance.now() : -Infinity;
  if (spoken.textContent !== text) spoken.textContent = text;
}

async function progressOf(job) {
  const asked = fetch(`${notice.dataset.address}?ticket=${job.ticket}`, { headers: { "HX-Request": "true" } });
  return asked.then((answer) => (answer.ok ? answer.text() : "")).catch(() => "");
}

async function watch(job) {
  job.unanswered = 0;
  if (job.watched) return;
  job.watched = true;
  let text = "Working";
  let refusals = 0;
  await pause(ASK_EVERY);
  while (job.outcome() !== "done") {
    if (job.outcome() === "again") {
      show((text = "Waiting its turn"));
      await pause(retryDelay(Math.min(refusals++, 2)));
      if (job.outcome() === "again") job.sendAgain?.();
    } else if (job.unanswered < MOST_UNANSWERED) {
      const found = await progressOf(job);
      job.unanswered = found ? 0 : job.unanswered + 1;
      text = found || text;
      if (!job.outcome()) show(job.unanswered < MOST_UNANSWERED ? text : "");
    }
    await pause(ASK_EVERY);
  }
  job.watched = false;
  show("");
}

// For a plain form or link, which is about to be sent.
function watchPlain(job, send) {
  const cookie = `heavy-${job.ticket}`;
  document.cookie = `${cookie}=; max-age=0; path=/`;
  job.outcome = () => document.cookie.match(`(?:^|; )${cookie}=(\\w+)`)?.[1];
  job.isPlain = true;
  job.sendAgain = () => {
    watchPlain(job, send);
    send();
  };
  watch(job);
}

const isUnderway = (job) => job.isPlain && job.outcome() !== "done" && job.unanswered < MOST_UNANSWERED;

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-heavy]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const job = jobOf(link);
  if (isUnderway(job)) return;
  const address = new URL(link.href);
  address.searchParams.set("ticket", job.ticket);
  const send = () => location.assign(address);
  watchPlain(job, send);
  send();
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const job = jobOf(submitter) ?? jobOf(form);
  if (!job || event.defaultPrevented) return;
  if (isUnderway(job)) return event.preventDefault();
  let sent;
  const addTicket = ({ formData }) => {
    formData.set("ticket", job.ticket);
    sent = [...formData];
  };
  form.addEventListener("formdata", addTicket, { once: true });
  watchPlain(job, () => {
    if (form.method === "get") return location.assign(`${submitter.formAction}?${new URLSearchParams(sent)}`);
    form.addEventListener("formdata", ({ formData }) => refill(formData, sent), { once: true });
    form.submit();
  });
});

// What is sent again is what was sent, whatever has been typed since.
function refill(formData, entries) {
  for (const name of [...formData.keys()]) formData.delete(name);
  for (const [name, value] of entries) formData.append(name, value);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const job = jobOf(detail.elt);
  if (!job) return;
  detail.parameters.ticket = job.ticket;
  detail.timeout = LONGEST_PREVIEW;
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  const job = jobOf(elt);
  if (!job || isUnderway(job)) return;
  let outcome;
  xhr.addEventListener("loadend", () => (outcome = xhr.status === 429 ? "again" : "done"));
  Object.assign(job, { outcome: () => outcome, isPlain: false, sendAgain: null });
  watch(job);
});
