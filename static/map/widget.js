/* Brings each [data-map] to life.
   It accepts `map:show`, whose detail is an overlay's markup, and keeps its view.
   It sends `map:town` with {town, href}, which bubbles. Cancel that to stop the link being followed.
   A tap on a place that the viewer can attack sends nothing, and goes straight to booking. */
"use strict";

(() => {
  const SMALL_BOX = 600;
  const FINGER = 24;
  const BUSY = 12;
  const STRETCH = 1.35;
  const SMALL_PICTURE = 1800;
  const ROOMY = 44;
  const numbers = (text) => text.split(" ").map(Number);

  function readTowns(root) {
    const towns = [...root.querySelector(".map-places").children].map((node) => {
      const dot = node.querySelector(".map-dot");
      const target = node.querySelector(".map-target");
      const link = node.matches("a") ? node : null;
      const [x, y] = ["x", "y"].map((axis) =>
        dot
          ? parseFloat(dot.getAttribute(`c${axis}`)) / 100
          : target.getAttribute(axis) / target.ownerSVGElement.viewBox.baseVal.width,
      );
      const { town, bystander, rank } = node.dataset;
      const name = node.querySelector("title").textContent;
      const offered = Boolean(link) && "picker" in root.dataset;
      return { id: town ?? bystander, name, rank, x, y, dot, link, target, offered };
    });
    for (const town of towns) {
      const apart = (other) => (other === town ? 1 : (other.x - town.x) ** 2 + (other.y - town.y) ** 2);
      town.room = Math.sqrt(towns.reduce((least, other) => Math.min(least, apart(other)), 1));
    }
    return towns;
  }

  class MapWidget {
    constructor(root) {
      const find = (selector) => root.querySelector(selector);
      Object.assign(this, { root, stage: find(".map-stage"), plane: find(".map-plane") });
      Object.assign(this, { drawing: find(".map-drawing"), controls: find(".map-controls") });
      this.towns = readTowns(root);
      this.town = new Map(this.towns.map((town) => [town.id, town]));
      this.hexes = Number(root.dataset.hexes);
      this.labels = this.hexes ? new HexLabels(root, this.hexes) : new MapLabels(find(".map-names"), this.towns);
      this.view = new MapView(this.stage, {
        frame: numbers(root.dataset.frame),
        theatre: numbers(root.dataset.theatre),
        spacing: Math.max(this.towns.map((town) => town.room).sort((a, b) => a - b)[this.towns.length >> 1], 0.005),
        onMove: () => this.glide(),
        onRest: () => this.draw(),
      });
      root.classList.add("is-live");
      this.controls.hidden = false;
      this.stage.tabIndex = 0;
      this.stage.setAttribute("aria-label", this.stage.dataset.help);
      this.readOverlay();
      this.listen();
      this.resize();
      this.markChosen();
    }

    listen() {
      this.root.addEventListener("map:show", (event) => this.show(event.detail));
      this.stage.addEventListener("click", (event) => this.tap(event));
      this.stage.addEventListener("focusin", ({ target }) => {
        if (target.matches("a:focus-visible")) this.view.reveal(this.town.get(target.dataset.town));
      });
      this.controls.addEventListener("click", ({ target }) => {
        const button = target.closest("[data-zoom]");
        if (button) this.view.run(button.dataset.zoom);
      });
      new ResizeObserver(() => this.resize()).observe(this.stage);
      // No observer runs while a page is laid out for paper.
      matchMedia("print").addEventListener("change", () => this.resize());
    }

    resize() {
      // A map inside a closed panel has no size yet, and is measured when the panel opens.
      if (!this.stage.clientWidth || !this.stage.clientHeight) return;
      const focus = this.root.dataset.focus.split(" ").flatMap((id) => this.town.get(id) ?? []);
      const framed = focus.length && ("picker" in this.root.dataset || this.stage.clientWidth < SMALL_BOX);
      this.measuredAt = null;
      this.view.resize(framed ? focus : null);
    }

    /* Redrawing every frame would stutter on a phone, so a moving map is slid and stretched, within limits. */
    glide() {
      const { k, x, y } = this.view.transform;
      const stretch = k / this.size;
      if (!(stretch < STRETCH && stretch > 1 / STRETCH)) this.draw();
      Object.assign(this.plane.style, { translate: `${x}px ${y}px`, scale: k / this.size, willChange: "transform" });
    }

    draw() {
      const { transform, width, height, fitted } = this.view;
      if (!width) return;
      const [size, x, y] = [transform.k, Math.round(transform.x), Math.round(transform.y)];
      Object.assign(this.plane.style, { width: `${size}px`, height: `${size}px`, translate: `${x}px ${y}px` });
      Object.assign(this.plane.style, { scale: "", willChange: "" });
      this.root.classList.toggle("is-fitted", fitted);
      if ("equal" in this.root.dataset && !this.hexes) {
        this.drawing.style.setProperty("--marks", Math.max(0.4, Math.min(1.45, (this.view.spacing * size) / ROOMY)));
      }
      const scale = Number(getComputedStyle(this.drawing).getPropertyValue("--marks")) || 1;
      const { offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight } = this.controls;
      const keepClear = [[left - x, top - y, left + offsetWidth - x, top + offsetHeight - y]];
      // Type is smaller on a small plane, so a new scale needs new measurements.
      if (this.measuredAt !== scale) this.labels.measure(size);
      this.measuredAt = scale;
      this.labels.place({ size, scale, view: [-x, -y, width - x, height - y], keepClear, arrows: this.arrows });
      if (size === this.size) return;
      this.size = size;
      if (size * devicePixelRatio > SMALL_PICTURE * 1.2) this.sharpen();
      if (this.hexes) return;
      for (const town of this.towns) town.target?.setAttribute("r", Math.min(22, (town.room * size) / 2) || 1);
    }

    /* The large copy of the picture is laid over the small one, which shows until it has arrived. */
    sharpen() {
      const small = this.root.querySelector(".map-picture");
      if (!small) return;
      small.removeAttribute("class");
      const sharp = small.cloneNode();
      sharp.setAttribute("href", `${small.getAttribute("href")}&sharp`);
      small.after(sharp);
    }

    readOverlay() {
      const marks = new Map([...this.root.querySelectorAll("[data-at]")].map((mark) => [mark.dataset.at, mark]));
      for (const town of this.towns) {
        town.mark = marks.get(town.id);
        town.markRadius = Number(town.mark?.dataset.radius ?? 0);
        town.busy = town.markRadius >= BUSY;
        const note = town.mark?.dataset.note;
        if (town.link) town.link.querySelector("title").textContent = note ? `${town.name}: ${note}` : town.name;
      }
      if ("equal" in this.root.dataset && !("picker" in this.root.dataset)) this.aim();
      this.arrows = [...this.root.querySelectorAll("[data-arrow]")].map((arrow) =>
        arrow.dataset.arrow.split(" ").map((id) => this.town.get(id)),
      );
    }

    /* A place that the viewer can attack leads to booking, and any other to its own page. */
    aim() {
      const { attack, book, place } = this.root.dataset;
      const targets = new Set(this.root.querySelector("[data-targets]").dataset.targets.split(" "));
      for (const town of this.towns) {
        town.aimed = targets.has(town.id);
        town.link.setAttribute("href", town.aimed ? book + town.id : place.replace("{}", town.id));
        if (town.aimed) town.link.setAttribute("aria-label", attack.replace("{}", () => town.name));
        else town.link.removeAttribute("aria-label");
      }
    }

    show(markup) {
      const layer = this.root.querySelector(".map-situation");
      const pieces = () => [...layer.querySelectorAll("[data-at], [data-arrow]")];
      const key = ({ dataset }) => dataset.arrow ?? `${dataset.at}:${dataset.state}`;
      const before = new Set(pieces().map(key));
      layer.innerHTML = markup;
      for (const piece of pieces()) piece.classList.toggle("is-new", !before.has(key(piece)));
      this.readOverlay();
      this.draw();
    }

    /* d3 swallows the click that ends a drag, so only true taps arrive here. */
    tap(event) {
      const link = event.target.closest("a");
      const town = this.town.get(link?.dataset.town ?? event.target.dataset.for) ?? this.nearest(event);
      if (!town?.link) return;
      if (town.offered) {
        event.preventDefault();
        this.radios().find((radio) => radio.value === town.id)?.click();
      } else if (!link) {
        const { ctrlKey, metaKey, shiftKey } = event;
        town.link.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, ctrlKey, metaKey, shiftKey }));
      } else if (!(town.aimed || event.ctrlKey || event.metaKey || event.shiftKey)) {
        const detail = { town: town.id, href: link.getAttribute("href") };
        const announcement = new CustomEvent("map:town", { bubbles: true, cancelable: true, detail });
        if (!this.root.dispatchEvent(announcement)) event.preventDefault();
      }
    }

    /* Links cannot overlap, so on a crowded map a tap between them goes to the nearest. */
    nearest(event) {
      const [x, y] = d3.pointer(event, this.plane);
      const away = (town) => Math.hypot(town.x * this.size - x, town.y * this.size - y);
      return this.towns.filter((town) => town.link && away(town) <= FINGER).sort((a, b) => away(a) - away(b))[0];
    }

    radios() {
      return [...(this.root.closest("form") ?? document).querySelectorAll("input[name=town]")];
    }

    markChosen(reveal = false) {
      const chosen = this.radios().find((radio) => radio.checked)?.value;
      for (const town of this.towns.filter((town) => town.offered)) {
        for (const node of [town.link, town.text]) node?.classList.toggle("is-chosen", town.id === chosen);
        town.link.setAttribute("aria-current", town.id === chosen);
        if (reveal && town.id === chosen) this.view.reveal(town);
      }
    }
  }

  const widgets = new WeakMap();
  function each(act) {
    for (const root of document.querySelectorAll("[data-map]")) act(widgets.get(root), root);
  }
  const start = () => each((widget, root) => widget ?? widgets.set(root, new MapWidget(root)));

  start();
  new MutationObserver(start).observe(document.body, { childList: true, subtree: true });
  document.fonts.addEventListener("loadingdone", () => each((widget) => widget?.resize()));
  // When the umpire changes the board itself, a new overlay no longer fits the ground that is drawn.
  document.addEventListener("live:refreshed", ({ detail: page }) => {
    const [drawn, fresh] = [document, page].map((each) => each.querySelector("[data-board]:not([data-picker])"));
    if (drawn && fresh && drawn.dataset.board !== fresh.dataset.board) location.reload();
  });
  document.addEventListener("change", ({ target }) => {
    if (target.name === "town") each((widget) => widget?.markChosen(true));
  });
})();
