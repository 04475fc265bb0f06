/* The map as it is shown: what the server last said, with the edits that are still on their way. */
"use strict";

window.MapModel = class {
  static keyOf = (one, other) => [one, other].sort().join(" ");

  constructor(drawing, waiting) {
    Object.assign(this, drawing);
    this.town = new Map(drawing.towns.map((town) => [town.id, { ...town }]));
    for (const name of ["links", "drawn", "cut"]) this[name] = new Set(drawing[name].map((ends) => MapModel.keyOf(...ends)));
    this.kind = new Map(drawing.kinds.map((kind) => [kind.id, kind]));
    this.coming = new Set();
    for (const item of waiting) this.apply(item);
    this.towns = [...this.town.values()];
    for (const name of ["links", "cut"]) this[`${name}Ends`] = [...this[name]].flatMap((key) => this.ends(key));
    this.side = new Map(drawing.invaders.map((side) => [side.id, side]));
    for (const { towns, error } of drawing.findings.toReversed()) {
      for (const id of towns) if (this.town.has(id)) this.town.get(id).finding = error ? "error" : "warning";
    }
  }

  ends(key) {
    const [one, other] = key.split(" ").map((id) => this.town.get(id));
    return one && other ? [{ key, one, other }] : [];
  }

  apply({ edit: { type, town: id, place, other, linked, towns, cut, add, ...fields }, at }) {
    for (const each of towns ?? []) Object.assign(this.town.get(each) ?? {}, fields);
    for (const each of cut ?? []) this.town.delete(each);
    for (const each of add ?? []) this.coming.add(String(each));
    if (type === "place" && !this.town.has(id)) this.town.set(id, { id, rank: "town", kind: this.kinds[0]?.id, territory: [], ...fields, at });
    if (type === "change" && this.town.has(id)) Object.assign(this.town.get(id), fields, at && { at });
    if (type === "remove") this.town.delete(id);
    if (type === "clear") this.town.clear();
    if (type !== "link") return;
    const key = MapModel.keyOf(id, other);
    for (const [links, belongs] of [[this.links, linked], [this.drawn, linked], [this.cut, !linked]]) {
      links[belongs ? "add" : "delete"](key);
    }
  }

  neighbours(town) {
    return this.linksEnds.flatMap(({ one, other }) => (one === town ? [other] : other === town ? [one] : []));
  }

  /* From flat ground to the pack's own figures. */
  placeOf([x, y]) {
    if (this.picture) return [x, y].map((figure) => Math.round(figure * 10) / 10);
    return this.globe ? [x, (Math.atan(Math.sinh((-y * Math.PI) / 180)) * 180) / Math.PI] : [x, y];
  }

  /* The nearest place where a town may stand. */
  within([x, y]) {
    const [, , width, height] = this.bounds;
    return this.picture ? [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)] : [x, y];
  }

  /* The name makes a readable address. A town with none gets an id that no other tab will choose. */
  idFor(name, longest) {
    const letters = name.toLowerCase().replaceAll("ł", "l").replaceAll("ß", "ss").normalize("NFD").replace(/\p{M}/gu, "");
    const stem = (letters.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, longest).replace(/-$/, "");
    const free = stem && !this.town.has(stem) && !this.reserved.includes(stem);
    return free ? stem : `${stem || "town"}-${Math.random().toString(36).slice(2, 6)}`;
  }
};
