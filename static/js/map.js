/* The map page: the replay slider, live changes to the map, and a town's card. */
"use strict";

(() => {
  const STEP = 900;
  const widget = document.querySelector("[data-map]");
  const replay = document.querySelector("[data-replay]");
  const slider = replay.elements.bound;
  const play = replay.querySelector("[data-play]");
  const card = document.querySelector(".town-card");
  const overlays = new Map();
  let drawn = slider.value;

  const draw = (markup) => widget.dispatchEvent(new CustomEvent("map:show", { detail: markup }));
  const atPresent = () => slider.value === slider.max;
  const playing = () => play.getAttribute("aria-pressed") === "true";
  const setPlaying = (on) => play.setAttribute("aria-pressed", on);

  async function text(address) {
    const reply = await fetch(address);
    if (!reply.ok || reply.redirected) throw new Error(reply.statusText);
    return reply.text();
  }

  function caption() {
    const { start, now, past } = replay.dataset;
    const words = (slider.value === "0" ? start : atPresent() ? now : past).replace("{n}", slider.value);
    replay.querySelector("output").textContent = words;
    slider.setAttribute("aria-valuetext", words);
  }

  /* The caption changes with the map, so a fetch that fails cannot leave one bound under another's name. */
  async function show() {
    const bound = slider.value;
    if (!overlays.has(bound)) overlays.set(bound, await text(`${replay.dataset.replay}?bound=${bound}`));
    if (bound !== slider.value) return;
    draw(overlays.get(bound));
    caption();
    // An open card tells of the bound that was drawn when it was opened.
    if (bound !== drawn) card.close();
    drawn = bound;
  }

  let run = 0;
  async function playThrough() {
    const mine = ++run;
    for (let bound = atPresent() ? 0 : slider.valueAsNumber + 1; playing() && mine === run; bound++) {
      slider.value = bound;
      await show();
      if (atPresent()) setPlaying(false);
      await new Promise((done) => setTimeout(done, STEP));
    }
  }

  replay.querySelector("[data-without-script]").remove();
  play.hidden = false;
  caption();
  slider.addEventListener("input", () => {
    setPlaying(false);
    show().catch(() => {});
  });
  play.addEventListener("click", () => {
    setPlaying(!playing());
    playThrough().catch(() => setPlaying(false));
  });

  document.addEventListener("live:refreshed", ({ detail: page }) => {
    const following = atPresent();
    const fresh = page.querySelector("[data-replay]").elements.bound;
    // A correction can change the past too.
    overlays.clear();
    overlays.set(fresh.value, page.querySelector(".map-situation").innerHTML);
    slider.max = fresh.max;
    if (following) slider.value = slider.max;
    show().catch(() => {});
  });

  widget.addEventListener("map:town", async (event) => {
    event.preventDefault();
    const address = atPresent() ? event.detail.href : `${event.detail.href}?bound=${slider.value}`;
    try {
      const page = new DOMParser().parseFromString(await text(address), "text/html");
      card.lastElementChild.replaceChildren(...page.getElementById("content").children);
      card.show();
      card.scrollTop = 0;
    } catch {
      location.href = address;
    }
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && card.close());
})();
