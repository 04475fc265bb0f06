/* Panning and zooming. Places are fractions of the plane, so d3's scale `k` is the plane's size in pixels. */
"use strict";

window.MapView = class {
  static STEP = 1.6;
  static STRIDE = 80;
  static ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  static KEYS = { "+": "in", "=": "in", "-": "out", _: "out", 0: "fit" };

  /* `spacing` is the usual distance between neighbouring towns, which decides how close is close. */
  constructor(stage, { frame, theatre, spacing, onMove, onRest }) {
    Object.assign(this, { stage, theatre, spacing, selection: d3.select(stage), moved: false });
    this.limits = [
      [Math.min(frame[0], theatre[0]), Math.min(frame[1], theatre[1])],
      [Math.max(frame[2], theatre[2]), Math.max(frame[3], theatre[3])],
    ];
    this.zoom = d3
      .zoom()
      .extent(() => [[0, 0], [this.width, this.height]])
      .translateExtent(this.limits)
      .clickDistance(5)
      .duration(this.duration)
      .interpolate(d3.interpolate)
      .filter((event) => (event.type === "touchstart" ? event.touches.length > 1 || !this.fitted : !event.button))
      .on("zoom", (event) => {
        this.moved ||= Boolean(event.sourceEvent);
        onMove();
      })
      .on("end", onRest);
    this.selection.call(this.zoom);
    stage.addEventListener("keydown", (event) => this.press(event));
  }

  get transform() { return d3.zoomTransform(this.stage); }
  get fitted() { return this.transform.k <= this.least * 1.001; }
  get duration() { return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 220; }

  /* Until someone moves the map it stays on `opening`. After that it keeps its centre. */
  resize(opening) {
    const centre = this.transform.invert([this.width / 2, this.height / 2]);
    const whole = this.moved && this.fitted;
    [this.width, this.height] = [this.stage.clientWidth, this.stage.clientHeight];
    this.least = this.sizeFor(this.theatre, 0);
    this.zoom.scaleExtent([this.least, Math.max(this.least * 3, 200 / this.spacing)]);
    if (this.moved && !whole) this.centre(centre, this.transform.k, false);
    else if (opening && !whole) this.frame(opening);
    else this.fit(false);
  }

  sizeFor([left, top, right, bottom], margin) {
    const fit = (pixels, span) => Math.max(pixels - 2 * margin, 1) / span;
    return Math.min(fit(this.width, right - left), fit(this.height, bottom - top));
  }

  middle([left, top, right, bottom]) { return [(left + right) / 2, (top + bottom) / 2]; }
  fit(animate) { this.centre(this.middle(this.theatre), this.least, animate); }

  frame(towns) {
    const [xs, ys] = ["x", "y"].map((axis) => towns.map((town) => town[axis]));
    const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const size = Math.min(this.sizeFor(box, 56), Math.max(70, this.width / 7) / this.spacing);
    if (size > this.least) this.centre(this.middle(box), size, false);
    else this.fit(false);
  }

  centre([x, y], size, animate) {
    const k = Math.max(size, this.least);
    const wanted = d3.zoomIdentity.translate(this.width / 2 - x * k, this.height / 2 - y * k).scale(k);
    const allowed = this.zoom.constrain()(wanted, this.zoom.extent()(), this.limits);
    this.target(animate).call(this.zoom.transform, allowed);
  }

  reveal(town) {
    const [x, y] = this.transform.apply([town.x, town.y]);
    if (Math.min(x, y, this.width - x, this.height - y) > 24) return;
    this.moved = true;
    this.centre([town.x, town.y], this.transform.k, true);
  }

  run(command) {
    this.moved = true;
    if (command === "fit") this.fit(true);
    else this.target(true).call(this.zoom.scaleBy, MapView.STEP ** (command === "in" ? 1 : -1));
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [command, arrow] = [MapView.KEYS[event.key], MapView.ARROWS[event.key]];
    if (command) this.run(command);
    else if (arrow && !this.fitted) {
      this.moved = true;
      this.selection.call(this.zoom.translateBy, ...arrow.map((way) => (way * MapView.STRIDE) / this.transform.k));
    } else return;
    event.preventDefault();
  }

  target(animate) {
    return animate && this.duration ? this.selection.transition().duration(this.duration) : this.selection;
  }
};
