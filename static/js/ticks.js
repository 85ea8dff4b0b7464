// A button marked `data-tick-all` ticks every box of its form, or clears them if all are ticked.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tick-all]");
  if (!button) return;
  const boxes = [...button.form.elements].filter((each) => each.type === "checkbox");
  const checked = !boxes.every((each) => each.checked);
  for (const box of boxes) box.checked = checked;
});
