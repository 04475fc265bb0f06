/* Replaces a part of the page that is [data-awaited] once the server shows it otherwise. Reloading the whole page
   would send a keyboard or a screen reader back to the top each time. */
"use strict";

(() => {
  const PAUSE = 3000;
  const part = document.querySelector("[data-awaited]");

  async function look() {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const fresh = page.getElementById(part.id);
    if (!fresh || "awaited" in fresh.dataset) return later();
    part.replaceChildren(...fresh.childNodes);
  }

  const later = () => setTimeout(() => look().catch(later), PAUSE);
  if (part) later();
})();
