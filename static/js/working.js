/* Running totals, worked out by the server. As a [data-working] form changes, it is sent as a preview,
   and each of its page's [data-worked] parts is replaced by the one with the same id in the reply. */
"use strict";

(() => {
  const PAUSE = 250;
  let timer;
  let asking;

  async function workOut(form) {
    asking?.abort();
    asking = new AbortController();
    const fields = new URLSearchParams(new FormData(form));
    fields.set("_preview", "");
    const request = form.getAttribute("method") === "post" ? [location.href, { method: "POST", body: fields }] : [`?${fields}`];
    const reply = await fetch(request[0], { ...request[1], signal: asking.signal, headers: { "X-Working": "1" } });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const part of document.querySelectorAll("[data-worked]")) {
      const fresh = page.getElementById(part.id);
      if (fresh) part.replaceChildren(...fresh.childNodes);
      part.classList.toggle("out-of-date", !fresh);
    }
  }

  /* On the document, because a live page replaces its forms. */
  document.addEventListener("input", (event) => {
    const form = event.target.closest("form[data-working]");
    if (!form) return;
    // Greyed until the reply comes, so that with no signal an old total is not taken for the new one.
    for (const part of document.querySelectorAll("[data-worked]")) part.classList.add("out-of-date");
    clearTimeout(timer);
    timer = setTimeout(() => workOut(form).catch(() => {}), PAUSE);
  });
})();
