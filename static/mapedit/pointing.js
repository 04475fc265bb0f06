/* Mouse and touch: a tap uses the tool, and a drag that starts on a town moves it. With a brush it paints. Any other drag pans. */
"use strict";

window.MapPointing = class {
  static SLOP = 5;
  static REACH = { mouse: 13, touch: 22, pen: 16 };

  constructor(canvas, editor) {
    Object.assign(this, { canvas, editor, held: null, reach: MapPointing.REACH.mouse });
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", () => this.release(true));
    canvas.addEventListener("pointercancel", () => this.release(false));
    canvas.addEventListener("pointerleave", () => editor.hover(null));
    canvas.addEventListener("click", (event) => this.dragged || editor.use(d3.pointer(event, canvas), this.reach));
    canvas.addEventListener("dblclick", () => editor.tool === "towns" && editor.rename());
  }

  press(event) {
    const { editor } = this;
    if (!event.isPrimary || event.button) return this.release(false);
    const start = d3.pointer(event, this.canvas);
    this.reach = MapPointing.REACH[event.pointerType] ?? this.reach;
    this.dragged = false;
    editor.cursor = null;
    if (editor.brush.chosen && editor.brush.target(start, this.reach)) {
      // The stroke is the whole of it, so the click that follows must do nothing.
      Object.assign(this, { held: { start }, dragged: true });
      this.canvas.setPointerCapture(event.pointerId);
      return editor.brush.dab(start, this.reach);
    }
    const { town } = editor.under(start, this.reach);
    // Among close towns every press lands on one, so there a town must be chosen before it will move.
    const roomy = editor.spacing * editor.camera.transform.k > 2.2 * this.reach;
    if (editor.tool !== "towns" || editor.model.hexes || !town || !(roomy || town === editor.selected)) return;
    this.held = { id: town.id, start, spot: editor.camera.toScreen(town.at) };
    this.canvas.setPointerCapture(event.pointerId);
  }

  move(event) {
    const { editor, held } = this;
    const point = d3.pointer(event, this.canvas);
    if (!held) return event.pointerType === "mouse" && !event.buttons && editor.hover(point, MapPointing.REACH.mouse);
    if (!held.id) {
      editor.brush.sweep(held.start, point, this.reach);
      return Object.assign(held, { start: point });
    }
    const [dx, dy] = [0, 1].map((axis) => point[axis] - held.start[axis]);
    if (!this.dragged && Math.hypot(dx, dy) < MapPointing.SLOP) return;
    if (!this.dragged) editor.naming.finish();
    this.dragged = true;
    editor.drag(held.id, editor.camera.toGround([held.spot[0] + dx, held.spot[1] + dy]));
  }

  release(keep) {
    if (this.held) this.editor.drop(keep);
    this.held = null;
  }
};
