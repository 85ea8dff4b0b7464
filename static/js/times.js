// Shows each time in the reader's own zone. The server's, which names its zone, stays if this does not run.

const FORMATS = {
  time: new Intl.DateTimeFormat(undefined, { timeStyle: "short" }),
  date: new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }),
};

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = FORMATS[time.dataset.local].format(new Date(time.dateTime));
  }
}

showLocalTimes();
document.addEventListener("htmx:afterSwap", showLocalTimes);
