/* The tools that paint: a kind, a holder or a home, and cutting or adding hexes. One stroke is one step to undo. */
"use strict";

window.MapBrush = class {
  static TOOLS = ["kind", "holder", "home", "cut", "add"];

  constructor(editor) { Object.assign(this, { editor, stroke: null }); }

  get tool() { return this.editor.tool.split(":")[0]; }

  get chosen() { return MapBrush.TOOLS.includes(this.tool); }

  /* The edit so far, which the model shows as if it had been sent. */
  get waiting() { return this.stroke ? [{ edit: this.stroke }] : []; }

  /* The place, or with `add` the empty cell, at a point of the screen. */
  target(point, reach) {
    const { town, cell } = this.editor.under(point, reach);
    return this.tool === "add" ? cell : town;
  }

  dab(point, reach) {
    const target = this.target(point, reach);
    if (!target) return;
    const { tool } = this;
    const mark = tool === "home" ? !target.home : this.editor.tool.slice(tool.length + 1);
    this.stroke ??= ["cut", "add"].includes(tool) ? { type: "shape", [tool]: [] } : { type: "paint", towns: [], [tool]: mark };
    const [covered, item] = [this.stroke.towns ?? this.stroke[tool], target.id ?? target.at];
    if (covered.includes(item)) return;
    covered.push(item);
    this.editor.update();
  }

  /* A quick hand skips over places, so the way between two points is painted too. */
  sweep(from, to, reach) {
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 6);
    for (let step = 1; step <= steps; step += 1) this.dab(from.map((start, axis) => start + ((to[axis] - start) * step) / steps), reach);
  }

  lift(keep) {
    const { stroke, editor } = this;
    this.stroke = null;
    if (stroke && keep) editor.outbox.add(stroke);
    else if (stroke) editor.update();
  }
};
