/* Shows each result that is not sent yet at the top of every page, and opens kept forms when there is no signal. */
"use strict";

window.tray = (() => {
  const PROBE = 4000;
  const template = document.getElementById("unsent");
  const { logIn, offline, probe } = template.dataset;
  const shelf = Object.assign(document.createElement("div"), { className: "unsent" });
  shelf.setAttribute("aria-live", "polite");
  document.querySelector("main").prepend(shelf);

  /* An error from the server or its proxy is no better than no signal. */
  const reachable = () => device.ask(probe, PROBE, { cache: "no-store" }).then((reply) => reply.json().then(() => reply.ok)).catch(() => false);

  function openKept(address) {
    // Already on the page for no signal, which may be standing in for any address.
    if (window.showKept) showKept(address);
    else location.assign(`${offline}#${address}`);
  }

  /* Posts it as a page would, so that the server lays the figures out beside what stands now. Those that he never
     sent go as a preview. Refused ones go in earnest, and wait again in case they are accepted this time. */
  function layOut(result) {
    const { address, fields, state } = result;
    if (state === "refused") outbox.put({ ...result, state: "waiting" });
    const sender = Object.assign(document.createElement("form"), { method: "post", action: address, hidden: true });
    for (const [name, value] of [...fields, ["csrfmiddlewaretoken", outbox.token()], ...(state === "refused" ? [] : [["_preview", ""]])]) {
      sender.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.body.append(sender);
    sender.submit();
  }

  const deeds = {
    send: (result) => outbox.send(result),
    drop: (result) => outbox.drop(result.key),
    logIn: ({ address }) => location.assign(`${logIn}?next=${encodeURIComponent(address)}`),
    async open(result) {
      if (device.formAt(result.address) && !(await reachable())) openKept(result.address);
      else layOut(result);
    },
    change(result) {
      outbox.put({ ...result, state: "typed" });
      if (!self.onScreen(result)) deeds.open(outbox.get(result.key));
    },
  };

  /* One that has not changed is left alone, so that it keeps the focus and is not read out again. */
  function draw(place, results) {
    const id = ({ key, state, cause }) => `${key} ${state} ${cause}`;
    const had = place.contains(document.activeElement);
    for (const notice of [...place.children]) if (!results.map(id).includes(notice.dataset.shows)) notice.remove();
    for (const result of results.filter((each) => ![...place.children].some(({ dataset }) => dataset.shows === id(each)))) {
      const notice = template.content.firstElementChild.cloneNode(true);
      notice.dataset.shows = id(result);
      notice.classList.toggle("success", result.state === "taken");
      notice.classList.toggle("error", result.state === "refused");
      notice.querySelector("b").textContent = `${result.title}:`;
      notice.querySelector("[data-why]").textContent = result.cause ?? "";
      for (const part of notice.querySelectorAll("[data-when]")) if (!part.dataset.when.split(" ").includes(result.state)) part.remove();
      for (const button of notice.querySelectorAll("[data-do]")) button.addEventListener("click", () => deeds[button.dataset.do](outbox.get(result.key)));
      place.append(notice);
    }
    if (had && !place.contains(document.activeElement)) place.firstElementChild?.focus();
  }

  const self = {
    draw,
    layOut,
    /* form.js replaces this, and shows its own result beside its own button. */
    onScreen: () => false,
  };
  const redraw = () => draw(shelf, outbox.all().filter((result) => !self.onScreen(result)));
  document.addEventListener("outbox:changed", redraw);
  addEventListener("pageshow", redraw);

  /* Once a navigation has failed, no script is left to mend it. So ask first. */
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[href]");
    const address = link?.origin === location.origin && !link.hash && link.pathname + link.search;
    const plain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!address || !plain || !device.formAt(address) || !device.read("offline")) return;
    event.preventDefault();
    link.setAttribute("aria-busy", "true");
    addEventListener("pagehide", () => link.removeAttribute("aria-busy"));
    if (await reachable()) return location.assign(address);
    openKept(address);
    if (window.showKept) link.removeAttribute("aria-busy");
  });

  return self;
})();
