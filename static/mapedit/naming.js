/* The box beside a town, in which its name is typed. A new town is placed when the box closes, as one step. */
"use strict";

window.MapNaming = class {
  constructor(form, editor) {
    Object.assign(this, { form, editor, input: form.querySelector("input"), fresh: null, id: null });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.finish();
      editor.focus();
    });
    form.querySelector("[data-cancel]").addEventListener("click", () => this.cancel());
    form.addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
    addEventListener("pagehide", () => this.finish());
    // A phone may discard a hidden page without another word.
    document.addEventListener("visibilitychange", () => document.hidden && this.finish());
  }

  get open() { return !this.form.hidden; }

  place(at) {
    const names = new Set(this.editor.model.towns.map((town) => town.name));
    let number = names.size + 1;
    while (names.has(this.editor.word("unnamed", { number }))) number += 1;
    this.start({ fresh: at }, "", this.editor.word("unnamed", { number }));
  }

  rename(town) { this.start({ id: town.id }, town.name, town.name); }

  start(subject, value, placeholder) {
    Object.assign(this, subject);
    Object.assign(this.input, { value, placeholder });
    this.form.hidden = false;
    this.follow();
    this.input.focus();
    this.input.select();
    this.editor.painter.request();
  }

  follow() {
    const { camera, model } = this.editor;
    const at = this.open && (this.fresh ?? model.town.get(this.id)?.at);
    if (!at) return;
    const [[x, y], { offsetWidth, offsetHeight }] = [camera.toScreen(at), this.form];
    const left = Math.max(4, Math.min(x - offsetWidth / 2, camera.width - offsetWidth - 4));
    const top = y - offsetHeight - 24 > 0 ? y - offsetHeight - 24 : y + 24;
    this.form.style.translate = `${left}px ${Math.max(4, Math.min(top, camera.height - offsetHeight - 4))}px`;
  }

  finish() {
    if (!this.open) return;
    const { fresh, id, editor } = this;
    const typed = editor.tidy(this.input.value);
    this.close();
    if (fresh) editor.place(fresh, typed || this.input.placeholder, editor.model.idFor(typed, editor.stem));
    else if (typed && typed !== this.input.placeholder) editor.change(id, { name: typed });
  }

  cancel() {
    this.close();
    this.editor.focus();
  }

  close() {
    Object.assign(this, { fresh: null, id: null });
    this.form.hidden = true;
    this.editor.painter.request();
  }
};
