// A click on a mention or a character outlines the whole chain, and a second click clears it.
document.addEventListener("click", ({ target }) => {
  const clicked = target.closest("mark[data-entity]");
  const entity = clicked?.classList.contains("chosen") ? undefined : clicked?.dataset.entity;
  for (const mark of document.querySelectorAll("mark[data-entity]")) {
    mark.classList.toggle("chosen", mark.dataset.entity === entity);
  }
});
