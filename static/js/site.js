// What every page needs.

// A page restored by Back may show figures that have since changed.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // Not navigator.clipboard, which is missing over plain HTTP, as at a table.
  if (document.execCommand("copy")) button.textContent = "Copied";
});

// The download that someone asked for before they signed in. Any sooner, it would stop the page from loading.
addEventListener("load", () => document.querySelector("a[data-download-now]")?.click());

// A list's search goes into the address, so that Back and a reload return to what it found.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.elt.matches("[data-in-address]")) history.replaceState(null, "", detail.xhr.responseURL);
});

// Enter in a shortlist's search box goes on to the list. It would otherwise send the form.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".shortlist-search")) return;
  event.preventDefault();
  event.target.nextElementSibling.focus();
});

// A search replaces the list, and must keep its choice, even one made while the answer was on its way.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (!detail.target.matches("[data-shortlist]")) return;
  const [chosen] = detail.target.selectedOptions;
  const select = detail.fragment.querySelector("select");
  if (![...select.options].some((each) => each.value === chosen.value)) select.add(new Option(chosen.text, chosen.value));
  select.value = chosen.value;
});

// A double click sends a form once.
let lastSent = { form: null, at: 0 };
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (lastSent.form === event.target && event.timeStamp - lastSent.at < 1000) event.preventDefault();
  else lastSent = { form: event.target, at: event.timeStamp };
});

// A download leaves its page open. The password must not stay there for whoever comes next, nor an earlier refusal.
document.addEventListener("submit", ({ target }) => {
  if (!target.matches("[data-downloads]")) return;
  setTimeout(() => target.reset());
  for (const refusal of target.querySelectorAll(".message")) refusal.remove();
  for (const field of target.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
});

// A refused form is answered at the form's own address, which may have no page to reload or to return to after
// signing in. So the answer takes the address of the page that sent it, and every form tells the server that address.
const address = () => location.pathname + location.search;
if ("posted" in document.body.dataset) history.replaceState(null, "", sessionStorage.getItem("posted from"));
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.method !== "post") return;
  sessionStorage.setItem("posted from", address());
  formData.set("posted_from", address());
});
