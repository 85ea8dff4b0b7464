// A table that is wider than its box says so, and fades at the edge where more of it lies.

for (const box of document.querySelectorAll(".scrolls[data-hint]")) {
  const update = () => {
    const unseen = box.scrollWidth - box.clientWidth;
    document.getElementById(box.dataset.hint).hidden = unseen < 1;
    box.classList.toggle("runs-on", unseen - box.scrollLeft > 1);
  };
  const sizes = new ResizeObserver(update);
  sizes.observe(box);
  sizes.observe(box.firstElementChild);
  box.addEventListener("scroll", update);
}
