/* The keyboard. Arrows steer a cross, and Enter does there what a click would. */
"use strict";

window.MapKeys = class {
  static ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  static ZOOMS = { "+": "in", "=": "in", "-": "out", _: "out", 0: "fit" };
  static STRIDE = 16;
  static NUDGE = 4;
  static REACH = 12;

  constructor(canvas, editor) {
    this.editor = editor;
    canvas.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey) && this.press(event)) event.preventDefault();
    });
    // A run of nudges is one step to undo.
    canvas.addEventListener("keyup", ({ key }) => key === "Shift" && editor.drop(true));
    canvas.addEventListener("blur", () => editor.drop(true));
    document.addEventListener("keydown", (event) => {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("input:not([type=radio])")) return;
      event.preventDefault();
      editor.step(key === "y" || event.shiftKey ? "redo" : "undo");
    });
  }

  press({ key, shiftKey }) {
    const { editor } = this;
    const { camera, selected, cursor } = editor;
    const [arrow, zoom] = [MapKeys.ARROWS[key], MapKeys.ZOOMS[key]];
    if (arrow && editor.model.hexes && editor.tool !== "links") this.hop(arrow, shiftKey);
    else if (arrow && shiftKey && selected) this.nudge(selected, arrow);
    else if (arrow) this.steer(this.beyond(cursor ?? selected?.at ?? this.middle(), arrow, MapKeys.STRIDE));
    else if (zoom) camera.run(zoom, cursor ? camera.toScreen(cursor) : undefined);
    else if (key === "Enter" || key === " ") this.enter();
    else if (key === "[" || key === "]") this.next(key === "]" ? 1 : -1);
    else if (key === "Delete" || key === "Backspace") editor.remove();
    else if (key === "F2") editor.rename();
    else if (key === "Escape") editor.select(null);
    else return false;
    return true;
  }

  middle() {
    const { camera } = this.editor;
    return camera.toGround([camera.width / 2, camera.height / 2]);
  }

  beyond(at, arrow, pixels) { return at.map((figure, axis) => figure + (arrow[axis] * pixels) / this.editor.camera.transform.k); }

  steer(at) {
    const { editor } = this;
    editor.cursor = editor.model.within(at);
    editor.camera.reveal(editor.cursor);
    editor.hover(editor.camera.toScreen(editor.cursor), MapKeys.REACH);
    editor.painter.request();
  }

  /* On hexes an arrow goes to the next cell. Sideways it keeps to one row, by turns a little up and a little down. */
  hop(arrow, painting) {
    const { editor } = this;
    const { camera, brush } = editor;
    const [here, cells] = [editor.cursor ?? editor.selected?.at, [...editor.drawing.towns, ...editor.drawing.shore]];
    const from = camera.toScreen(here ?? this.middle());
    this.leaning = !this.leaning;
    const lean = this.leaning ? 0.05 : -0.05;
    const aim = here ? from.map((pixel, axis) => pixel + (arrow[axis] || lean) * editor.pitch) : from;
    const away = (cell) => Math.hypot(...camera.toScreen(cell.at).map((pixel, axis) => pixel - aim[axis]));
    const next = cells.reduce((best, cell) => (away(cell) < away(best) ? cell : best), cells[0]);
    if (!next) return;
    this.steer(next.at);
    for (const at of painting && brush.chosen && here ? [here, next.at] : []) brush.dab(camera.toScreen(at), MapKeys.REACH);
    const town = editor.model.town.get(next.id);
    editor.say(town ? editor.describe(town) : editor.word("shore"));
  }

  nudge(town, arrow) {
    this.editor.drag(town.id, this.beyond(this.editor.whereIs(town), arrow, MapKeys.NUDGE));
    this.steer(this.editor.whereIs(town));
  }

  /* The first press only shows the cross, so that a stray Enter after a name places nothing. */
  enter() {
    const { editor } = this;
    if (editor.cursor) editor.use(editor.camera.toScreen(editor.cursor), MapKeys.REACH);
    else this.steer(editor.selected?.at ?? this.middle());
  }

  next(way) {
    const { editor } = this;
    const towns = editor.model.towns.toSorted((one, other) => one.name.localeCompare(other.name));
    const here = towns.indexOf(editor.cursor && editor.under(editor.camera.toScreen(editor.cursor), MapKeys.REACH).town);
    const town = towns.at(here < 0 ? Math.min(way, 0) : (here + way) % towns.length);
    if (!town) return;
    this.steer(town.at);
    editor.say(editor.describe(town));
  }
};
