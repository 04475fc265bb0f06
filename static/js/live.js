/* Keeps an open page up to date. It asks for a short tag, and fetches the page only when that has changed. */
"use strict";

(() => {
  const USUAL = 3000;
  const SOON = 400;
  const MOST_SOON = 15;
  let meta = document.querySelector("meta[name=live]");
  let hurried = 0;
  let timer;

  function edited(field) {
    if (field.options) return field.selectedIndex !== Math.max([...field.options].findLastIndex((each) => each.defaultSelected), 0);
    return ["checkbox", "radio"].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  }

  /* What someone is typing is never replaced. If his form is stale by then, the server says so. */
  const inUse = (region) =>
    [...region.querySelectorAll("input:not([type=hidden]), textarea, select")].some(
      (field) => edited(field) || (field === document.activeElement && !["checkbox", "radio"].includes(field.type)),
    );

  function swap(region, fresh) {
    const controls = (root) => [...root.querySelectorAll("a, button, summary, input:not([type=hidden])")];
    const focused = region.contains(document.activeElement) && document.activeElement;
    for (const fold of region.querySelectorAll("details[id][open]")) fresh.querySelector(`#${fold.id}`)?.setAttribute("open", "");
    region.replaceWith(fresh);
    if (focused) controls(fresh).find((each) => each.isEqualNode(focused))?.focus({ preventScroll: true });
  }

  async function text(address) {
    const reply = await fetch(address, { signal: AbortSignal.timeout(15000) });
    if (!reply.ok || reply.redirected) throw new Error(reply.statusText);
    return reply.text();
  }

  async function refresh() {
    if (document.hidden || (await text(meta.dataset.ask)) === meta.content) return;
    const page = new DOMParser().parseFromString(await text(location.href), "text/html");
    const regions = [...document.querySelectorAll("[data-live]")];
    const busy = regions.filter(inUse);
    for (const region of regions.filter((each) => !busy.includes(each))) {
      const fresh = page.getElementById(region.id);
      if (fresh) swap(region, fresh);
    }
    document.querySelector(".messages")?.remove();
    if (!busy.length) meta = page.querySelector("meta[name=live]");
    document.dispatchEvent(new CustomEvent("live:refreshed", { detail: page }));
  }

  function wait() {
    hurried = "soon" in meta.dataset ? hurried + 1 : 0;
    clearTimeout(timer);
    timer = setTimeout(ask, hurried && hurried <= MOST_SOON ? SOON : USUAL);
  }

  /* The hall's signal comes and goes. A failed try changes nothing, and the next one follows as usual. */
  const ask = () => refresh().catch(() => {}).finally(wait);

  document.addEventListener("visibilitychange", ask);
  wait();
})();
