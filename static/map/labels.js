/* Places the names for one view, most important first. A name with no clear place is left out. */
"use strict";

window.MapLabels = class {
  static DOT = 4;
  static OFFER = 15;
  static HALO = 1.6;
  static RANKS = { capital: 8, city: 2, town: 0 };
  static NUDGES = [[0, 0], [0, -12], [0, 12], [-16, 0], [16, 0], [-16, 14], [16, 14], [-16, -14], [16, -14]];

  constructor(layer, towns) {
    this.towns = towns;
    for (const fixed of layer.querySelectorAll(".map-name")) fixed.remove();
    this.regions = [...layer.querySelectorAll(".map-region")].map((text) => ({
      text,
      x: parseFloat(text.getAttribute("x")) / 100,
      y: parseFloat(text.getAttribute("y")) / 100,
      from: Number(text.dataset.from),
    }));
    for (const town of towns) {
      town.text = document.createElementNS(layer.namespaceURI, "text");
      town.text.textContent = town.name;
      town.text.classList.add("map-name");
      town.text.classList.toggle("is-offered", town.offered);
      town.text.classList.toggle("is-linked", Boolean(town.link));
      Object.assign(town.text.dataset, { for: town.id, rank: town.rank });
      for (const axis of "xy") town.text.setAttribute(axis, town.dot.getAttribute(`c${axis}`));
      layer.append(town.text);
    }
  }

  measure(size) {
    for (const item of [...this.towns, ...this.regions]) {
      const { x, y, width, height } = item.text.getBBox();
      const halo = MapLabels.HALO;
      item.width = width + 2 * halo;
      item.height = height + 2 * halo;
      item.offset = [x - halo - item.x * size, y - halo - item.y * size];
      item.slot = null;
    }
  }

  /* `view` and `keepClear` are boxes, [left, top, right, bottom], in pixels from the plane's corner. */
  place({ size, scale, view, keepClear, arrows }) {
    const { DOT, OFFER, RANKS } = MapLabels;
    const seen = [];
    for (const town of this.towns) {
      town.radius = Math.max(town.markRadius, town.offered ? OFFER : DOT) * scale;
      town.box = this.grow([town.x * size, town.y * size, town.x * size, town.y * size], town.radius);
      town.placed = town.covered = false;
      if (this.meet(town.box, view)) seen.push(town);
    }
    const weight = (town) => town.offered * 16 + town.busy * 4 + RANKS[town.rank] + Boolean(town.mark);
    seen.sort((one, other) => weight(other) - weight(one) || other.room - one.room);
    const scene = { size, view, seen, taken: [...keepClear], shafts: this.shafts(arrows, size, view) };
    const crowded = (town, least) => town.room * size < least;
    for (const town of seen) if (weight(town) > Number(crowded(town, 16))) this.placeTown(town, scene, false);
    for (const region of this.regions) this.placeRegion(region, scene);
    for (const town of seen) if (!weight(town) && !crowded(town, 23)) this.placeTown(town, scene, true);
    for (const town of this.towns) {
      town.text.classList.toggle("is-out", !town.placed);
      town.dot.classList.toggle("is-out", town.covered || (!town.placed && !town.offered && crowded(town, 15)));
      town.mark?.classList.toggle("is-out", town.covered);
    }
  }

  placeTown(town, scene, minor) {
    if (town.covered) return;
    const reach = this.grow(town.box, town.width + town.height + 8);
    const close = scene.seen.filter((other) => other !== town && !other.covered && this.meet(other.box, reach));
    const taken = scene.taken.filter((box) => this.meet(box, reach));
    const shafts = scene.shafts.filter((box) => this.meet(box, reach));
    // A plain dot gives way to a greater town's name. A pin gives way only to a town that is on offer.
    const yields = (other) => !minor && !other.placed && !other.offered && (!other.mark || town.offered);
    let best = null;
    this.slots(town, scene.size).forEach((box, slot) => {
      const padded = this.grow(box, minor ? 3 : 0);
      if (!this.within(box, scene.view) || taken.some((other) => this.meet(other, padded))) return;
      const under = close.filter((other) => this.meet(other.box, box));
      if (!under.every(yields)) return;
      const ink = this.grow(box, -3);
      const cost =
        under.reduce((sum, other) => sum + (other.mark ? 40 : 12), 0) +
        shafts.filter((shaft) => this.meet(shaft, ink)).length * 3 +
        // Staying put is cheapest, so that names do not hop about between views or in a replay.
        (slot === town.slot ? -1 : slot * 0.4);
      if (!best || cost < best.cost) best = { cost, slot, box, under };
    });
    if (!best) return;
    for (const other of best.under) other.covered = true;
    Object.assign(town, { placed: true, slot: best.slot });
    this.put(town, best.box, scene);
  }

  placeRegion(region, scene) {
    const { size, view, seen, taken } = scene;
    const [x, y] = [region.x * size + region.offset[0], region.y * size + region.offset[1]];
    const box = MapLabels.NUDGES.map(([dx, dy]) => this.at(region, x + dx, y + dy)).find(
      (box) =>
        size >= region.from &&
        this.within(this.grow(box, 2), view) &&
        !taken.some((other) => this.meet(other, box)) &&
        !seen.some((town) => this.meet(town.box, box)),
    );
    region.text.classList.toggle("is-out", !box);
    if (box) this.put(region, box, scene);
  }

  slots(town, size) {
    const { width, height, radius } = town;
    const [x, y] = [town.x * size, town.y * size];
    // A line of text has empty space above and below its letters, which may overlap the town's own mark.
    const slack = town.mark ? 3 : 1.5;
    const [above, below] = [y - radius - height + slack, y + radius - slack];
    const [right, left, level] = [x + radius + 1, x - radius - width - 1, y - height / 2 - 0.5];
    return [
      [x - width / 2, above], [x - width / 2, below], [right, level], [left, level],
      [x - radius, above], [x + radius - width, above], [x - radius, below], [x + radius - width, below],
      [right - 2, above + 4], [left + 2, above + 4], [right - 2, below - 4], [left + 2, below - 4],
    ].map(([left, top]) => this.at(town, left, top));
  }

  /* Small boxes along each arrow, which a name avoids if it can. */
  shafts(arrows, size, view) {
    return arrows.flatMap(([from, to]) => {
      const steps = Math.ceil((Math.hypot(to.x - from.x, to.y - from.y) * size) / 8);
      return Array.from({ length: steps }, (_, step) => {
        const [x, y] = ["x", "y"].map((axis) => (from[axis] + ((to[axis] - from[axis]) * step) / steps) * size);
        return this.grow([x, y, x, y], 4);
      }).filter((box) => this.meet(box, view));
    });
  }

  put(item, box, { size, taken }) {
    taken.push(box);
    const [dx, dy] = [box[0] - item.x * size - item.offset[0], box[1] - item.y * size - item.offset[1]];
    item.text.setAttribute("transform", `translate(${dx.toFixed(1)} ${dy.toFixed(1)})`);
  }

  at(item, left, top) { return [left, top, left + item.width, top + item.height]; }
  grow(box, by) { return [box[0] - by, box[1] - by, box[2] + by, box[3] + by]; }
  meet(a, b) { return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]; }
  within(a, b) { return a[0] >= b[0] && a[1] >= b[1] && a[2] <= b[2] && a[3] <= b[3]; }
};

/* A hex's name has its own place, so it only needs a size that can be read, or else to be left out. */
window.HexLabels = class {
  constructor(root, pitch) {
    this.names = root.querySelector(".map-hex-names");
    this.grid = root.querySelector(".map-grid");
    this.pitch = pitch;
  }

  measure() {}

  place({ size }) {
    const unit = this.names.ownerSVGElement.viewBox.baseVal.width / size;
    const height = this.pitch / unit;
    const type = Math.max(9.5, Math.min(height * 0.165, 16)) * unit;
    Object.assign(this.names.style, { fontSize: `${type}px`, strokeWidth: type / 4 });
    this.names.classList.toggle("is-out", height < 38);
    this.grid.classList.toggle("is-out", height < 68);
  }
};
