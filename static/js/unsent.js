// Keeps what is typed in a form, in this tab, until the server accepts it or its writer discards it or signs out.
//
//   form    data-unsent          names the form and what it is about
//   form    data-unsent-version  what the text was written against; text for another version is only offered
//   field   data-unsent-subject  is kept with whatever is typed, and restored unless the page has set it
//   box     data-unsent-tick     names a checkbox in the form's preview, which is set again whenever that is drawn
//   button  data-unsent-stays    sends the form, but not to save its text
//   button  data-unsent-on-back  leads to a page from which Back brings the text again
//   link    data-unsent-discard  names a form whose text it throws away

import { randomKey } from "./transport.js";

const person = document.body.dataset.person;
const PREFIX = "unsent ";

// In local storage, so that signing out in one tab reaches the others.
const signOutsOf = (someone) => Number(localStorage.getItem(`sign-outs ${someone}`));
const hasSignedOutSince = (text) => text.signOuts !== signOutsOf(text.person);

const keyOf = (text) => PREFIX + JSON.stringify([text.person, text.form, text.version]);
const forget = (text) => sessionStorage.removeItem(keyOf(text));
const everyText = () => Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX)).map((key) => JSON.parse(sessionStorage.getItem(key)));
const textsFor = (name) => everyText().filter((text) => text.person === person && text.form === name);
const versionOf = (form) => form.dataset.unsentVersion ?? "";
const currentText = (form) => textsFor(form.dataset.unsent).find((text) => text.version === versionOf(form));

function forgetFinished() {
  for (const text of everyText()) {
    const accepted = document.cookie.split("; ").includes(`accepted-${text.id}=1`);
    if (accepted) document.cookie = `accepted-${text.id}=; max-age=0; path=/`;
    if (accepted || hasSignedOutSince(text)) forget(text);
  }
}

const fieldsOf = (form) => [...form.querySelectorAll(":is(input, select, textarea)[name]:not([type=hidden], [type=password], [type=file], [type=search], [data-preview] *)")];
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
// The checkboxes of one list share a name.
const nameOf = (field) => (field.type === "checkbox" && field.hasAttribute("value") ? `${field.name} ${field.value}` : field.name);

// Only the fields that were typed in are kept, so that the rest show whatever has been saved since.
function keep(form, values) {
  const subjects = fieldsOf(form).filter((field) => field.matches("[data-unsent-subject]"));
  const text = {
    id: randomKey(),
    person,
    signOuts: signOutsOf(person),
    form: form.dataset.unsent,
    version: versionOf(form),
    values: { ...currentText(form)?.values, ...values, ...Object.fromEntries(subjects.map((field) => [field.name, field.value])) },
  };
  sessionStorage.setItem(keyOf(text), JSON.stringify(text));
}

function fieldsToFill(form, text) {
  const isSetByPage = (field) => field.matches("[data-unsent-subject]") && field.value;
  return fieldsOf(form).filter((field) => nameOf(field) in text.values && text.values[nameOf(field)] !== valueOf(field) && !isSetByPage(field));
}

// What was chosen from a shortlist may have been found by a search, and so not be listed now.
const labelKey = (select) => `label ${select.name}`;

function listChoice(select, { values }) {
  const value = values[select.name];
  if (![...select.options].some((each) => each.value === value)) select.add(new Option(values[labelKey(select)], value));
}

function fill(form, text) {
  const fields = fieldsToFill(form, text);
  for (const field of fields) if (field.matches("[data-shortlist]")) listChoice(field, text);
  for (const field of fields) field[field.type === "checkbox" ? "checked" : "value"] = text.values[nameOf(field)];
  for (const field of fields) field.closest("details")?.setAttribute("open", "");
  forget(text);
  keep(form, text.values);
  for (const field of fields) field.dispatchEvent(new Event("input", { bubbles: true }));
}

const tickKey = (box) => `tick ${box.dataset.unsentTick}`;

function restoreTicks(form) {
  const values = currentText(form)?.values ?? {};
  for (const box of form.querySelectorAll("[data-unsent-tick]")) box.checked = values[tickKey(box)] ?? box.checked;
}

function showNotice(form, templateId) {
  const notice = document.getElementById(templateId).content.firstElementChild.cloneNode(true);
  const heading = form.querySelector(":scope > h2");
  if (heading) heading.after(notice);
  else form.prepend(notice);
  form.closest("details")?.setAttribute("open", "");
  return notice;
}

function restore(form, text) {
  const notice = showNotice(form, "unsent-restored");
  fill(form, text);
  notice.querySelector("button").addEventListener("click", () => {
    forget(text);
    history.replaceState(null, "");
    location.reload();
  });
}

function offer(form, text) {
  const notice = showNotice(form, "unsent-offered");
  for (const field of fieldsToFill(form, text)) {
    const value = text.values[labelKey(field)] ?? text.values[nameOf(field)];
    const shown = field.type === "checkbox" ? (value ? "Yes" : "No") : value || "(empty)";
    const label = field.labels[0]?.textContent.trim() ?? field.ariaLabel;
    notice.querySelector("dl").append(
      Object.assign(document.createElement("dt"), { textContent: label }),
      Object.assign(document.createElement("dd"), { textContent: shown }),
    );
  }
  notice.querySelector("[value=use]").addEventListener("click", () => {
    fill(form, text);
    notice.remove();
  });
  notice.querySelector("[value=discard]").addEventListener("click", () => {
    forget(text);
    notice.remove();
  });
}

function keptForBack(form) {
  const text = history.state?.unsent;
  return text?.person === person && text.form === form.dataset.unsent && !hasSignedOutSince(text) ? text : undefined;
}

function watch(form) {
  // Or the browser would fill it in on Back, whoever is signed in and whatever has been saved since.
  form.setAttribute("autocomplete", "off");
  form.addEventListener("input", ({ target }) => {
    if (target.matches("[data-shortlist]")) keep(form, { [labelKey(target)]: target.selectedOptions[0].text });
    if (fieldsOf(form).includes(target)) keep(form, { [nameOf(target)]: valueOf(target) });
    else if (target.matches("[data-unsent-tick]")) keep(form, { [tickKey(target)]: target.checked });
  });
  form.addEventListener("htmx:afterSwap", () => restoreTicks(form));

  let button = null;
  form.addEventListener("submit", ({ submitter }) => {
    button = submitter;
    if (button?.matches("[data-unsent-on-back]")) history.replaceState({ unsent: currentText(form) }, "");
    else history.replaceState(null, "");
  });
  form.addEventListener("formdata", ({ formData }) => {
    const text = currentText(form);
    if (text && !button?.matches("[data-unsent-stays]")) formData.set("unsent", text.id);
  });

  const current = currentText(form) ?? keptForBack(form);
  if (current && fieldsToFill(form, current).length) restore(form, current);
  for (const text of textsFor(form.dataset.unsent).filter((each) => each.version !== versionOf(form))) {
    if (fieldsToFill(form, text).length) offer(form, text);
    else fill(form, text); // the page shows it already, having been sent back with it
  }
}

// After htmx has read the page, so that a preview follows the restored text.
document.addEventListener("DOMContentLoaded", () => {
  forgetFinished();
  document.querySelectorAll("form[data-unsent]").forEach(watch);
});

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-unsent-discard]");
  if (link) textsFor(link.dataset.unsentDiscard).forEach(forget);
});

document.getElementById("sign-out")?.addEventListener("submit", () => {
  localStorage.setItem(`sign-outs ${person}`, signOutsOf(person) + 1);
  forgetFinished();
});
