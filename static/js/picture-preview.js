// Shows the picture that is picked in a list, before it is saved.

const list = document.querySelector("select[name=picture]");
const shown = document.querySelector("#picture-preview use");

function show() {
  shown.setAttribute("href", `${shown.dataset.sprite}#${list.value}`);
  shown.parentNode.toggleAttribute("hidden", !list.value);
}

list.addEventListener("input", show);
addEventListener("pageshow", show);
