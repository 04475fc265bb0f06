/* What each tool does. Every change goes through the outbox, and shows at once. */
"use strict";

(() => {
  const TOAST = 5000;

  function fromLine([x, y], [x1, y1], [x2, y2]) {
    const along = Math.min(1, Math.max(0, ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2 || 1)));
    return Math.hypot(x1 + along * (x2 - x1) - x, y1 + along * (y2 - y1) - y);
  }

  function nearest(things, reach, away) {
    let found;
    for (const thing of things) {
      const far = away(thing);
      if (far <= reach) [found, reach] = [thing, far];
    }
    return found;
  }

  class Editor {
    constructor(root, { drawing, token, shapes, glyphs, most, stem, words }) {
      const canvas = root.querySelector("canvas");
      Object.assign(this, { canvas, drawing, most, stem, words, tool: "towns", chosen: null, moving: null, cursor: null });
      root.hidden = false;
      if (drawing.picture) root.style.setProperty("--tall", drawing.bounds[3] / drawing.bounds[2]);
      const { sync: url, name } = root.dataset;
      this.outbox = new MapOutbox({ url, name, token, revision: drawing.revision, onChange: (reply) => this.update(reply) });
      this.painter = new MapPainter(canvas, this, shapes, glyphs);
      this.brush = new MapBrush(this);
      this.naming = new MapNaming(root.querySelector(".naming"), this);
      this.pointing = new MapPointing(canvas, this);
      this.camera = new MapCamera(canvas, { bounds: drawing.bounds, holdsTown: () => this.pointing.held, onMove: () => this.painter.request() });
      this.keys = new MapKeys(canvas, this);
      this.panel = new MapPanel(root, this);
      this.update();
      this.outbox.run();
      const linked = drawing.findings.find((finding) => `#${finding.anchor}` === location.hash);
      if (linked) this.visit(linked.towns);
    }

    get selected() { return this.model.town.get(this.chosen); }
    /* How many pixels lie between the middles of two hexes. */
    get pitch() {
      const [one, other] = this.drawing.shore[0]?.territory[0] ?? [];
      return (one ? Math.sqrt(3) * fromLine(one, other, other) : this.spacing) * this.camera.transform.k;
    }

    whereIs(town) { return this.moving?.id === town.id ? this.moving.at : town.at; }
    word(name, facts = {}) { return this.words[name].replace(/\{(\w+)\}/g, (_, key) => facts[key] ?? this.words[key]); }
    tidy(name) { return name.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim(); }
    focus() { this.canvas.focus({ preventScroll: true }); }

    update(reply) {
      const before = this.drawing;
      this.drawing = reply?.drawing ?? before;
      this.model = new MapModel(this.drawing, [...this.outbox.queue, ...this.brush.waiting]);
      const { bounds, linksEnds, globe, picture, towns } = this.model;
      const lengths = linksEnds.map(({ one, other }) => Math.hypot(one.at[0] - other.at[0], one.at[1] - other.at[1]));
      this.spacing = lengths.sort((a, b) => a - b)[lengths.length >> 1] || bounds[2] - bounds[0];
      // On open ground the bounds follow the towns, and the view must not jump as each is placed.
      this.camera.moved ||= !picture && !this.drawing.hexes && this.drawing !== before;
      this.camera.limit(bounds);
      const upheaval = globe !== before.globe || picture !== before.picture || Math.abs(towns.length - before.towns.length) > 20 || this.shuffled;
      if (this.drawing !== before && upheaval && !this.outbox.queue.length) {
        this.shuffled = false;
        this.camera.run("fit");
      }
      if (reply?.said) this.say(reply.said, reply.refused);
      if (reply?.failed) this.say(this.word("failed"), true);
      this.hovered = null;
      this.refresh();
    }

    refresh() {
      this.panel.show();
      this.painter.request();
    }

    say(text, wrong = false) {
      const { toast } = this.panel;
      toast.textContent = text;
      toast.classList.toggle("is-wrong", wrong);
      clearTimeout(this.toastTimer);
      this.toastTimer = setTimeout(() => toast.replaceChildren(), TOAST);
    }

    /* The town, or else the link, at a point of the screen. */
    under(point, reach) {
      const spot = (town) => this.camera.toScreen(town.at);
      if (this.model.hexes && this.tool !== "links") {
        const cell = nearest([...this.model.towns, ...this.model.shore], this.pitch * 0.58, (cell) => fromLine(point, spot(cell), spot(cell)));
        return cell?.id ? { town: cell } : { cell };
      }
      const town = nearest(this.model.towns, reach, (town) => fromLine(point, spot(town), spot(town)));
      if (this.tool !== "links") return { town };
      const link = nearest([...this.model.cutEnds, ...this.model.linksEnds], reach * 0.7, ({ one, other }) => fromLine(point, spot(one), spot(other)));
      // The middle of a short link is within a finger's reach of its towns, and must still be the link's.
      const length = link && fromLine(spot(link.one), spot(link.other), spot(link.other));
      return town && !(link && fromLine(point, spot(town), spot(town)) > length * 0.35) ? { town } : { link };
    }

    hover(point, reach) {
      const [was, now] = [this.hovered, point && this.under(point, reach)];
      Object.assign(this, { hovered: now, pointer: point });
      const tool = this.tool === "towns" && !this.model.hexes ? ["grab", "crosshair"] : ["pointer", "default"];
      this.canvas.style.cursor = tool[now?.town || now?.link ? 0 : 1];
      if (was?.town !== now?.town || was?.link !== now?.link || (this.tool === "links" && this.selected)) this.painter.request();
    }

    pick(tool) {
      this.brush.lift(true);
      this.naming.finish();
      this.tool = tool;
      this.select(null);
    }

    select(id) {
      this.chosen = id;
      this.refresh();
    }

    use(point, reach) {
      const fresh = this.naming.fresh && this.camera.toScreen(this.naming.fresh);
      if (fresh && fromLine(point, fresh, fresh) <= reach) return this.naming.input.focus();
      this.naming.finish();
      const { town, link } = this.under(point, reach);
      if (this.brush.chosen) {
        this.brush.dab(point, reach);
        this.brush.lift(true);
      } else if (this.tool === "links") this.useLinks(town, link);
      else if (this.tool === "towns" && (town || this.model.hexes)) this.select(town?.id);
      else if (this.tool === "towns") this.begin(point);
      else if (town && this.tool === "city") this.change(town.id, { rank: town.rank === "town" ? "city" : "town" });
      else if (town) this.change(town.id, { frontier: `side:${town.frontier}` === this.tool ? "" : this.tool.slice(5) });
    }

    useLinks(town, link) {
      const from = this.selected;
      this.select(from ? null : town?.id);
      if (from && town && from !== town) this.link(from.id, town.id);
      else if (link && !from) this.link(link.one.id, link.other.id);
    }

    begin(point) {
      const at = this.model.within(this.camera.toGround(point));
      const spot = this.camera.toScreen(at);
      if (fromLine(point, spot, spot) > 8) this.say(this.word("outside"));
      else if (this.model.towns.length + this.model.reserved.length >= this.most) this.say(this.word("full", { most: this.most }), true);
      else this.naming.place(at);
      this.select(null);
    }

    place(at, name, town) {
      this.chosen = town;
      this.outbox.add({ type: "place", town, name, place: this.model.placeOf(at) }, at);
    }

    change(town, fields, at) { this.outbox.add({ type: "change", town, ...fields }, at); }
    link(town, other) { this.outbox.add({ type: "link", town, other, linked: !this.model.links.has(MapModel.keyOf(town, other)) }); }
    shuffle(size, shape) {
      this.shuffled = true;
      this.select(null);
      this.outbox.add({ type: "generate", size, shape, seed: Math.floor(Math.random() * 1e9) });
    }

    /* What a screen reader is told of the place that the cross has come to. */
    describe(town) {
      const { kind, side } = this.model;
      return [town.name, kind.get(town.kind)?.name, side.get(town.holder)?.adjective, town.home && this.word("a_home")].filter(Boolean).join(", ");
    }

    rename() { if (this.selected && !this.naming.open) this.naming.rename(this.selected); }

    remove() {
      const town = this.selected;
      if (!town) return;
      this.outbox.add({ type: "remove", town: town.id });
      this.say(this.word("deleted", { town: town.name }));
      this.focus();
    }

    drag(id, at) {
      this.moving = { id, at: this.model.within(at) };
      if (this.chosen !== id) this.select(id);
      this.painter.request();
    }

    drop(keep) {
      const { moving } = this;
      this.brush.lift(keep);
      this.moving = null;
      if (moving && keep) this.change(moving.id, { place: this.model.placeOf(moving.at) }, moving.at);
      this.painter.request();
    }

    step(way) {
      if (this.naming.open && way === "undo") return this.naming.cancel();
      this.naming.finish();
      this.outbox[way]();
    }

    visit(ids) {
      const towns = ids.flatMap((id) => this.model.town.get(id) ?? []);
      if (!towns.length) return;
      this.camera.frame(towns, this.spacing);
      this.cursor = null;
      this.select(towns[0].id);
      this.canvas.scrollIntoView({ block: "nearest" });
    }
  }

  const root = document.querySelector(".mapedit");
  root.editor = new Editor(root, JSON.parse(document.getElementById("mapedit-start").textContent));
})();
