/* Keeps an open page up to date. It asks for a short tag, and fetches the page only when that has changed. */
"use strict";

(() => {
  const USUAL = 3000;
  const SOON = 400;
  const MOST_SOON = 15;
  const SELDOM = 30000;
  let meta = document.querySelector("meta[name=live]");
  let hurried = 0;
  let asking = false;
  let timer;

  /* Typing is never replaced unless its draft brings it back. If his form is stale by then, the server says so. */
  function inUse(region, page) {
    const hasCaret = (field) => field === document.activeElement && !["checkbox", "radio"].includes(field.type);
    const atRisk = (field) => fields.edited(field) && !window.drafts?.survives(field, page);
    const shown = [...region.querySelectorAll("input:not([type=hidden]), textarea, select")];
    return region.querySelector("form[aria-busy]") || shown.some((field) => hasCaret(field) || atRisk(field));
  }

  function swap(region, fresh) {
    for (const fold of region.querySelectorAll("details[id][open]")) fresh.querySelector(`#${fold.id}`)?.setAttribute("open", "");
    region.replaceWith(fresh);
  }

  /* The Wi-Fi's own login page can answer in our place, with a 200. The error says how long to wait, if it knows. */
  async function text(address, type, headers) {
    const reply = await fetch(address, { headers, redirect: "manual", signal: AbortSignal.timeout?.(15000) });
    if (reply.ok && reply.headers.get("Content-Type")?.startsWith(type)) return reply.text();
    const shutOut = reply.type === "opaqueredirect" || [403, 404].includes(reply.status);
    throw Object.assign(new Error(reply.statusText), { pause: shutOut ? SELDOM : 1000 * reply.headers.get("Retry-After") });
  }

  async function refresh() {
    const { ask: address, receipt } = meta.dataset;
    if (document.hidden || (await text(address, "text/plain", receipt && { "X-Receipt": receipt })) === meta.content) return;
    const page = new DOMParser().parseFromString(await text(location.href, "text/html"), "text/html");
    if (document.querySelector("[data-copy-shown]")) return;
    const regions = [...document.querySelectorAll("[data-live]")];
    const next = page.querySelector("meta[name=live]");
    if (!next && !regions.some((region) => page.getElementById(region.id))) return;
    const busy = regions.filter((region) => inUse(region, page));
    for (const region of regions.filter((each) => !busy.includes(each))) {
      const fresh = page.getElementById(region.id);
      if (fresh) swap(region, fresh);
    }
    document.querySelector(".messages")?.remove();
    if (!busy.length) meta = next;
    document.dispatchEvent(new CustomEvent("live:refreshed", { detail: page }));
  }

  function wait(pause) {
    if (!meta) return;
    hurried = "soon" in meta.dataset ? hurried + 1 : 0;
    clearTimeout(timer);
    timer = setTimeout(ask, Math.max(pause || 0, hurried && hurried <= MOST_SOON ? SOON : USUAL));
  }

  /* The hall's signal comes and goes, and a failed try changes nothing. One at a time, or an old page could come last. */
  async function ask() {
    if (asking || !meta) return;
    asking = true;
    const pause = await refresh().catch((error) => error.pause);
    asking = false;
    wait(pause);
  }

  document.addEventListener("visibilitychange", ask);
  wait();
})();
