/* Draws the editor's map. It is a canvas, so that 2,000 towns pan as smoothly as twelve. */
"use strict";

window.MapPainter = class {
  static INK = "#2a2419";
  static PAPER = "#faf4e2";
  static ACCENT = "#0b6b57";
  static RINGS = { error: "#b3261e", warning: "#b7791f" };
  static FONTS = { capital: '700 16px "Source Serif 4", serif', city: '700 14px "Source Serif 4", serif', town: "600 13px Barlow, sans-serif" };
  static SMALL_PICTURE = 1800;

  constructor(canvas, editor, shapes, glyphs) {
    this.glyphs = new Map(Object.entries(glyphs).map(([name, parts]) => [name, parts.map(([fill, path]) => [fill, new Path2D(path)])]));
    Object.assign(this, { canvas, editor, pen: canvas.getContext("2d"), images: new Map() });
    this.shapes = Object.fromEntries(Object.entries(shapes).map(([name, path]) => [name, new Path2D(path)]));
    for (const font of Object.values(MapPainter.FONTS)) document.fonts.load(font).then(() => this.request(), () => {});
  }

  request() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.paint();
    });
  }

  paint() {
    const { pen, canvas, editor } = this;
    const { model, camera } = editor;
    const [width, height] = [camera.width, camera.height].map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    pen.lineJoin = pen.lineCap = "round";
    this.transform = camera.transform;
    for (const town of model.towns) town.spot = this.transform.apply(editor.whereIs(town));
    const near = ({ spot: [x, y] }) => x > -60 && y > -30 && x < camera.width + 60 && y < camera.height + 30;
    const seen = model.towns.filter(near);
    this.scale = Math.min(1, Math.max(0.4, (editor.spacing * this.transform.k) / 30));
    if (model.hexes) this.scale = Math.min(1.2, editor.pitch / 46);
    this.ground(model);
    if (!model.hexes || editor.tool === "links") this.links(model, editor);
    const [selected, hovered] = [editor.selected, editor.hovered?.town];
    const plain = (town) => town.rank === "town" && !town.kind && !town.frontier && !town.finding && town !== selected && town !== hovered;
    this.dots(seen.filter(plain));
    for (const town of seen) if (!plain(town)) this.mark(town, model.side.get(town.frontier ?? town.holder), town === selected, town === hovered);
    if (model.hexes) this.hexNames(seen, editor.pitch);
    else this.names(seen, editor.selected);
    if (editor.naming.fresh) this.mark({ rank: "town", spot: this.transform.apply(editor.naming.fresh) }, null, true);
    if (editor.cursor) this.crosshair(this.transform.apply(editor.cursor));
    editor.naming.follow();
  }

  image(address) {
    if (!this.images.has(address)) {
      this.images.set(address, Object.assign(new Image(), { src: address, onload: () => this.request() }));
    }
    const image = this.images.get(address);
    return image.complete && image.naturalWidth ? image : null;
  }

  ground(model) {
    const { pen, transform: { k, x, y } } = this;
    const { INK, PAPER, SMALL_PICTURE } = MapPainter;
    if (model.picture) {
      const box = [x, y, model.bounds[2] * k, model.bounds[3] * k];
      const large = Math.max(box[2], box[3]) * devicePixelRatio > SMALL_PICTURE * 1.2;
      const image = (large && this.image(`${model.picture}&sharp`)) || this.image(model.picture);
      if (image) pen.drawImage(image, ...box);
      pen.fillStyle = `${PAPER}26`;
      pen.fillRect(...box);
    }
    if (this.editor.tool === "add") this.stroke(this.path(model.shore.flatMap((cell) => cell.territory)), "#8c8570", 1, [3, 4]);
    this.fill(this.path(model.shore.filter(({ at }) => model.coming.has(String(at))).flatMap((cell) => cell.territory)), PAPER, 1);
    this.stroke(this.path(model.borders), "#9a937f", 1);
    const territories = this.path(model.towns.flatMap((town) => town.territory));
    if (!model.picture) this.fill(territories, PAPER, 1);
    for (const side of model.invaders) {
      const own = model.towns.filter((town) => (town.frontier ?? town.holder) === side.id);
      this.fill(this.path(own.flatMap((town) => town.territory)), side.colour, model.kinds.length ? 0.34 : 0.22);
    }
    this.stroke(this.path(model.rivers), "#78a7bd", 1);
    if (model.picture) this.stroke(territories, `${PAPER}66`, 2.4 * this.scale);
    this.stroke(territories, model.picture || model.hexes ? `${INK}66` : "#d5c7a0", 0.9);
  }

  links(model, { tool, hovered, selected, pointer }) {
    const { INK, PAPER, ACCENT, RINGS } = MapPainter;
    const lines = (links) => this.path(links.map(({ one, other }) => [one.spot, other.spot]), false);
    const [all, width] = [lines(model.linksEnds), (tool === "links" ? 2.6 : 1.6) * this.scale];
    if (model.picture) this.stroke(all, `${PAPER}cc`, width + 2.5 * this.scale);
    this.stroke(all, model.picture ? INK : "#7d6c45", width);
    if (tool !== "links") return;
    this.stroke(lines(model.linksEnds.filter(({ key }) => model.drawn.has(key))), ACCENT, width + 0.6);
    if (model.picture) this.stroke(lines(model.cutEnds), `${PAPER}aa`, 4);
    this.stroke(lines(model.cutEnds), RINGS.error, 1.6, [2, 6]);
    if (hovered?.link) this.stroke(lines([hovered.link]), model.links.has(hovered.link.key) ? RINGS.error : ACCENT, 5);
    if (selected && pointer) this.stroke(this.path([[selected.spot, hovered?.town?.spot ?? pointer]], false), ACCENT, 2.5, [6, 6]);
  }

  /* Most towns look alike, and are quicker drawn as one shape. */
  dots(towns) {
    const [path, radius] = [new Path2D(), 5.5 * this.scale];
    for (const { spot: [x, y] } of towns) {
      path.moveTo(x + radius, y);
      path.arc(x, y, radius, 0, 2 * Math.PI);
    }
    this.fill(path, "#fff", 1);
    this.stroke(path, MapPainter.INK, 1.8 * this.scale);
  }

  mark(town, side, selected, hovered) {
    const { pen } = this;
    const { INK, ACCENT, RINGS } = MapPainter;
    const disc = (radius) => new Path2D(`M${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`);
    pen.save();
    pen.translate(...town.spot);
    if (!selected) pen.scale(this.scale, this.scale);
    if (selected || hovered) this.fill(disc(18), selected ? "#c9f0e0" : "#fff", 0.75);
    if (selected) this.stroke(disc(18), ACCENT, 2.5);
    if (town.finding) for (const [colour, width] of [["#fff", 5.5], [RINGS[town.finding], 3]]) this.stroke(disc(13.5), colour, width);
    if (town.kind) {
      this.piece(town, side);
      return pen.restore();
    }
    const city = town.rank !== "town";
    const body = side ? this.shapes[side.shape] : disc(city ? 7.5 : 5.5);
    this.stroke(body, "#fff", 4);
    this.fill(body, side?.colour ?? (city ? INK : "#fff"), 1);
    if (!side) this.stroke(body, INK, 1.8);
    if (city) this.fill(disc(town.rank === "capital" ? 4.4 : 2.6), "#fff", 1);
    if (town.rank === "capital") this.fill(disc(2), INK, 1);
    pen.restore();
  }

  /* A conquest's place: its kind's picture, a frame if it is a home, and its holder's shape. */
  piece(town, side) {
    const { pen } = this;
    const { INK, PAPER } = MapPainter;
    const { kind, hexes } = this.editor.model;
    const symbol = kind.get(town.kind)?.symbol ?? "plain";
    const parts = hexes && symbol === "plain" ? [] : this.glyphs.get(symbol);
    if (town.home) {
      const frame = new Path2D("M-14-14h28v28h-28z");
      this.fill(frame, PAPER, 1);
      this.stroke(frame, side?.colour ?? INK, 2.5);
    }
    for (const [, path] of parts) this.stroke(path, PAPER, 3.2);
    for (const [fill, path] of parts) {
      if (fill !== "none") this.fill(path, fill, 1);
      this.stroke(path, INK, 0.9);
    }
    if (!side) return;
    pen.transform(0.68, 0, 0, 0.68, 12, -11);
    this.stroke(this.shapes[side.shape], "#fff", 4);
    this.fill(this.shapes[side.shape], side.colour, 1);
  }

  /* Under each hex's picture, once the hexes are large enough to hold their names. */
  hexNames(towns, pitch) {
    const { pen } = this;
    Object.assign(pen, { textBaseline: "middle", strokeStyle: MapPainter.PAPER, fillStyle: MapPainter.INK, lineWidth: 3, font: "600 12px Barlow, sans-serif" });
    for (const { name, spot: [x, y] } of pitch > 66 ? towns : []) {
      const width = Math.min(pen.measureText(name).width, pitch * 0.85);
      for (const draw of ["strokeText", "fillText"]) pen[draw](name, x - width / 2, y + 25, width);
    }
  }

  /* The most important first. A name with no clear place waits for a closer view. */
  names(towns, selected) {
    const { pen } = this;
    const weight = (town) => (town === selected) * 8 + Boolean(town.finding) * 4 + (town.rank !== "town") * 2 + Boolean(town.frontier);
    const wanted = towns.filter((town) => this.scale > 0.7 || weight(town)).sort((one, other) => weight(other) - weight(one));
    const taken = this.scale > 0.7 ? towns.map(({ spot: [x, y] }) => [x - 6, y - 6, x + 6, y + 6]) : [];
    const clear = (a) => !taken.some((b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]);
    const inView = ([left, top, right]) => left >= 0 && top >= 0 && right <= this.editor.camera.width;
    Object.assign(pen, { textBaseline: "middle", strokeStyle: MapPainter.PAPER, fillStyle: MapPainter.INK, lineWidth: 4 });
    let rank;
    for (const town of wanted.slice(0, 500)) {
      if (rank !== town.rank) pen.font = MapPainter.FONTS[town.rank];
      rank = town.rank;
      const [[x, y], width] = [town.spot, pen.measureText(town.name).width];
      const gap = town === selected ? 21 : (town.finding || town.kind ? 17 : 11) * this.scale;
      const corners = [[x - width / 2, y - gap - 16], [x - width / 2, y + gap], [x + gap + 2, y - 8], [x - gap - width - 2, y - 8]];
      const box = corners.map(([left, top]) => [left - 2, top, left + width + 2, top + 16]).find((box) => inView(box) && clear(box));
      if (!box) continue;
      taken.push(box);
      for (const draw of ["strokeText", "fillText"]) pen[draw](town.name, box[0] + 2, box[1] + 8);
    }
  }

  crosshair([x, y]) {
    const arms = [[1, 0], [-1, 0], [0, 1], [0, -1]].map(([dx, dy]) => [5, 16].map((far) => [x + dx * far, y + dy * far]));
    for (const [colour, width] of [["#fff", 5], [MapPainter.ACCENT, 2.5]]) this.stroke(this.path(arms, false), colour, width);
  }

  path(lines, onGround = true) {
    const { k, x, y } = onGround ? this.transform : d3.zoomIdentity;
    const path = new Path2D();
    for (const line of lines) {
      for (const [index, [across, down]] of line.entries()) path[index ? "lineTo" : "moveTo"](across * k + x, down * k + y);
    }
    return path;
  }

  stroke(path, strokeStyle, lineWidth, dashes = []) {
    Object.assign(this.pen, { strokeStyle, lineWidth }).setLineDash(dashes);
    this.pen.stroke(path);
    this.pen.setLineDash([]);
  }

  fill(path, fillStyle, globalAlpha) {
    Object.assign(this.pen, { fillStyle, globalAlpha }).fill(path);
    this.pen.globalAlpha = 1;
  }
};
