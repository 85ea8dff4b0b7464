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

// A double click sends a form once.
let lastSent = { form: null, at: 0 };
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (lastSent.form === event.target && event.timeStamp - lastSent.at < 1000) event.preventDefault();
  else lastSent = { form: event.target, at: event.timeStamp };
});
