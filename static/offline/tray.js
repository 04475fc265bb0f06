/* Shows each result that is not sent yet at the top of every page. */
"use strict";

window.tray = (() => {
  const template = document.getElementById("unsent");
  const { logIn } = template.dataset;
  const shelf = Object.assign(document.createElement("div"), { className: "unsent" });
  shelf.setAttribute("aria-live", "polite");
  document.querySelector("main").prepend(shelf);

  /* Posts a refused result as a page would, so that the server lays the figures out beside what stands now. It goes in
     earnest, and waits again in case it is accepted this time. */
  function layOut(result) {
    const { address, fields } = result;
    outbox.put({ ...result, state: "waiting" });
    const sender = Object.assign(document.createElement("form"), { method: "post", action: address, hidden: true });
    for (const [name, value] of [...fields, ["csrfmiddlewaretoken", outbox.token()]]) {
      sender.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.body.append(sender);
    sender.submit();
  }

  const handlers = {
    send: (result) => outbox.send(result),
    drop: (result) => outbox.drop(result.key),
    logIn: ({ address }) => location.assign(`${logIn}?next=${encodeURIComponent(address)}`),
    open: ({ address }) => copies.open(address),
    why: async (result) => ((await sending.reachable()) ? layOut(result) : sending.saySignalIsLost()),
    change(result) {
      outbox.put({ ...result, state: "typed" });
      if (!self.onScreen(result)) handlers.open(result);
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
      for (const button of notice.querySelectorAll("[data-do]")) button.addEventListener("click", () => handlers[button.dataset.do](outbox.get(result.key)));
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

  return self;
})();
