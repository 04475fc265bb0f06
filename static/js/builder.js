/* The list builder: adding and removing rows, and completing a unit that was typed before. */
"use strict";

function startBuilder() {
  const form = document.querySelector("[data-builder]");
  const changed = () => form.dispatchEvent(new Event("input", { bubbles: true }));

  /* Another group or award means other sections, which the server lays out. */
  for (const field of document.querySelectorAll("[data-reshapes]")) {
    const button = field.form.querySelector("[data-reshape]");
    button.hidden = true;
    // Each arrow key is a change, so someone on the keyboard says when he has chosen.
    field.addEventListener("keydown", ({ key }) => {
      if (key !== "Tab") button.hidden = false;
    });
    field.addEventListener("change", () => button.hidden && field.form.requestSubmit(button));
  }
  for (const file of document.querySelectorAll("[data-too-big]")) {
    file.addEventListener("change", () => {
      file.setCustomValidity(file.files[0]?.size > Number(file.dataset.most) ? file.dataset.tooBig : "");
      file.reportValidity();
    });
  }
  if (!form) return;

  let rows = form.elements.length;
  for (const button of form.querySelectorAll("[data-add][hidden]")) {
    const blank = button.previousElementSibling;
    // Without a script there may be several to fill in.
    for (const each of button.parentElement.querySelectorAll(":scope > .blank")) each.remove();
    button.hidden = false;
    button.addEventListener("click", () => {
      const row = blank.cloneNode(true);
      rows += 1;
      for (const field of row.querySelectorAll("[name]")) field.name = field.name.replace(/\d+/, rows);
      button.before(row);
      row.querySelector("input").focus();
    });
  }

  /* Figures that were filled in for him follow the name, or Panzer III would keep those of Panzer I. */
  function complete(row, name) {
    const field = (part) => row.querySelector(`[name$=".${part}"]`);
    const known = [...document.getElementById("remembered").options].find((each) => each.value.toLowerCase() === name.toLowerCase());
    if (!row.dataset.completed && (!known || field("points").value)) return;
    const figures = known?.dataset ?? {};
    for (const part of ["points", "count", "armour", "gun"]) if (field(part)) field(part).value = figures[part] ?? "";
    for (const box of row.querySelectorAll('[name$="traits[]"]')) box.checked = (figures.traits ?? "").split(" ").includes(box.value);
    row.dataset.completed = known ? "yes" : "";
  }

  form.addEventListener("input", ({ target }) => {
    const row = target.closest(".unit");
    if (target.name?.endsWith(".name")) complete(row, target.value.trim());
    else if (row) row.dataset.completed = "";
    if (target.name?.endsWith(".remove")) {
      target.closest(".unit").remove();
      changed();
    }
  });
}

startBuilder();
// A draft's rows are laid out by the server, and take the place of those that were here.
document.addEventListener("page:changed", startBuilder);
