/* The wall display. Nobody can scroll a projector, so the panel is made to fit, and the screen is kept awake. */
"use strict";

(() => {
  const SMALLEST = 11;
  const IDLE = 5000;
  const page = document.documentElement;
  const widget = document.querySelector("[data-map]");

  /* Old dispatches go first, and only then does the type shrink. */
  function fitPanel(panel) {
    const news = panel.querySelector(".wall-news");
    const optional = news ? [news, ...[...news.querySelectorAll("li")].slice(1)] : [];
    const overflows = () => panel.scrollHeight > panel.clientHeight || panel.scrollWidth > panel.clientWidth;
    panel.style.fontSize = "";
    for (const each of optional) each.hidden = false;
    // Beside the game and not under it, they take no room from it.
    const inTheWay = () => news.getBoundingClientRect().bottom > panel.getBoundingClientRect().bottom - SMALLEST;
    while (optional.length && overflows() && inTheWay()) optional.pop().hidden = true;
    for (let size = parseFloat(getComputedStyle(panel).fontSize); overflows() && size > SMALLEST; ) {
      size -= 0.5;
      panel.style.fontSize = `${size}px`;
    }
  }

  function fit() {
    for (const panel of document.querySelectorAll(".wall-panel")) fitPanel(panel);
  }

  document.addEventListener("live:refreshed", ({ detail: fresh }) => {
    widget?.dispatchEvent(new CustomEvent("map:show", { detail: fresh.querySelector(".map-situation").innerHTML }));
    fit();
  });
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  fit();

  // A town's page is the logged-in person's, secrets and all.
  widget?.addEventListener("map:town", (event) => event.preventDefault());

  const fullScreen = document.querySelector("[data-full-screen]");
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen()));

  let timer;
  function stir() {
    page.classList.remove("idle");
    clearTimeout(timer);
    timer = setTimeout(() => page.classList.add("idle"), IDLE);
  }
  for (const kind of ["pointermove", "pointerdown", "keydown"]) addEventListener(kind, stir);
  stir();

  const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
})();
