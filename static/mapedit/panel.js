/* Everything around the map: the tools, the chosen town's form, the findings, and whether all is saved. */
"use strict";

window.MapPanel = class {
  constructor(root, editor) {
    this.editor = editor;
    for (const node of root.querySelectorAll("[data-part]")) this[node.dataset.part] = node;
    this.steps = document.querySelector(".steps");
    Object.assign(this, { drawnFrom: {}, shown: {}, fields: [...this.town.elements].filter((field) => field.name) });
    this.listen(editor);
  }

  listen(editor) {
    const on = (node, type, act) => node.addEventListener(type, act);
    on(this.tools, "change", ({ target }) => editor.pick(target.value));
    on(this.zoom, "click", ({ target }) => target.closest("button") && editor.camera.run(target.closest("button").dataset.zoom));
    on(this.town, "submit", (event) => event.preventDefault());
    on(this.town, "change", () => this.save());
    on(window, "pagehide", () => this.save());
    on(this.remove, "click", () => editor.remove());
    on(this.propose, "click", () => editor.outbox.add({ type: "propose" }));
    on(this.clear, "click", () => {
      editor.outbox.add({ type: "clear" });
      editor.say(editor.word("cleared"));
    });
    this.generate?.addEventListener("submit", (event) => {
      event.preventDefault();
      editor.shuffle(event.target.elements.size.valueAsNumber, event.target.elements.shape.value);
    });
    on(this.find, "change", () => this.seek());
    for (const [index, button] of this.steps.querySelectorAll("button").entries()) {
      on(button, "click", (event) => {
        event.preventDefault();
        editor.step(index ? "redo" : "undo");
      });
    }
  }

  make(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  /* Rebuilds a part only when its facts change, so that it keeps the focus and the scroll. */
  fill(node, facts, build) {
    const text = JSON.stringify(facts);
    if (this.drawnFrom[node.dataset.part] !== text) node.replaceChildren(...build());
    this.drawnFrom[node.dataset.part] = text;
  }

  show() {
    const { editor } = this;
    const { model, outbox, selected, tool } = editor;
    const side = model.side.get(tool.replace("side:", ""));
    const hint = tool === "links" && selected ? "linking" : tool === "towns" && model.hexes ? "hexes" : tool.split(":")[0];
    this.hint.textContent = editor.word(hint, { town: selected?.name, side: side?.adjective });
    this.count.textContent = editor.word("count", { towns: model.towns.length, links: model.linksEnds.length });
    this.empty.hidden = Boolean(model.towns.length || model.picture || editor.naming.open);
    this.propose.hidden = !model.drawn.size && !model.cut.size;
    this.clear.hidden = this.clear.disabled || !model.towns.length;
    this.onward.hidden = !model.towns.length || model.findings.some((finding) => finding.error);
    this.fill(this.names, model.towns.map((town) => town.name), () => model.towns.map((town) => new Option(town.name)));
    const [undo, redo] = this.steps.querySelectorAll("button");
    Object.assign(undo, { disabled: !model.undo && !outbox.queue.length, title: model.undo ?? "" });
    Object.assign(redo, { disabled: !model.redo && !outbox.takenBack.length, title: model.redo ?? "" });
    this.showSaving(outbox);
    this.showFindings(model);
    this.showTown(tool === "towns" ? selected : null);
  }

  showSaving({ trouble, queue, unkept }) {
    const word = (name) => this.editor.word(name);
    this.saving.textContent = trouble ? "" : word(queue.length ? "saving" : "saved");
    this.login.hidden = trouble !== "login";
    this.trouble.hidden = !trouble || trouble === "login";
    const text = this.trouble.hidden ? "" : word(trouble === "offline" && unkept ? "unkept" : trouble);
    if (this.trouble.textContent !== text) this.trouble.textContent = text;
  }

  showFindings({ findings, towns }) {
    const { editor } = this;
    const item = ({ text, error, towns: ids }) => {
      const kind = error ? "error" : "warning";
      const words = [this.make("b", {}, editor.word(kind)), " ", this.make("span", {}, text)];
      const body = ids.length ? this.make("button", { type: "button", onclick: () => editor.visit(ids) }, ...words) : this.make("p", {}, ...words);
      return this.make("li", { className: kind }, body);
    };
    const shown = towns.length ? findings : [];
    this.fill(this.findings, shown, () => shown.map(item));
    const badge = document.querySelector(".bench [aria-current] .count");
    const errors = findings.filter((finding) => finding.error).length;
    if (badge) Object.assign(badge, { hidden: !errors }).firstChild.data = errors;
  }

  showTown(town) {
    const { editor, town: form } = this;
    if (this.id !== town?.id) this.save();
    form.hidden = !town;
    const same = this.id === town?.id;
    this.id = town?.id;
    if (!town) return;
    for (const field of this.fields) {
      if (same && document.activeElement === field && field.matches("input:not([type]), textarea")) continue;
      field[field.type === "checkbox" ? "checked" : "value"] = town[field.name] ?? "";
      this.shown[field.name] = this.valueOf(field);
    }
    const others = editor.model.neighbours(town);
    const chip = ({ id, name }) => {
      const onclick = () => editor.link(town.id, id);
      return this.make("button", { type: "button", ariaLabel: editor.word("unlink", { town: name }), onclick }, name);
    };
    this.fill(this.linked, [town.id, others.map(({ id, name }) => [id, name])], () => others.map(chip));
  }

  valueOf(field) { return field.type === "checkbox" ? field.checked : this.editor.tidy(field.value); }

  save() {
    if (!this.id) return;
    const now = Object.fromEntries(this.fields.map((field) => [field.name, this.valueOf(field)]));
    now.name ||= this.shown.name;
    const changes = Object.entries(now).filter(([field, value]) => value !== this.shown[field]);
    this.shown = now;
    if (changes.length) this.editor.change(this.id, Object.fromEntries(changes));
  }

  seek() {
    const plain = (text) => text.toLowerCase().replaceAll("ł", "l").normalize("NFD").replace(/\p{M}/gu, "");
    const [wanted, { towns }] = [plain(this.find.value.trim()), this.editor.model];
    const town = towns.find(({ name }) => plain(name) === wanted) ?? towns.find(({ name }) => plain(name).includes(wanted));
    this.find.ariaInvalid = Boolean(wanted) && !town;
    if (!wanted || !town) return;
    this.find.value = "";
    this.editor.visit([town.id]);
  }
};
