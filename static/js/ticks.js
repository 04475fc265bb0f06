/* Adds up the units that a player ticks as destroyed. It listens on the document, since a live page swaps its parts. */
"use strict";

document.addEventListener(
  "input",
  ({ target }) => {
    const ticks = target.form?.querySelector("[data-ticks]");
    if (!ticks) return;
    const total = target.form.elements[ticks.dataset.ticks];
    const ticked = [...ticks.querySelectorAll(":checked")];
    // Typing the figure instead still works, and then the ticks no longer count.
    if (target === total) ticked.forEach((box) => (box.checked = false));
    if (!ticks.contains(target)) return;
    const sum = ticked.reduce((points, box) => points + Number(box.dataset.points), 0);
    const { agrees, differs, expected } = ticks.dataset;
    if (total) total.value = sum;
    else ticks.querySelector("output").textContent = (sum === Number(expected) ? agrees : differs).replace("{n}", sum);
  },
  { capture: true },
);
