/* A form[data-kept]: what is typed into it is kept as it is typed, and it is sent through the outbox. */
"use strict";

(() => {
  const form = document.querySelector("form[data-kept]");
  if (!form || !window.outbox) return;
  const { kept: address, answers } = form.dataset;
  const title = form.closest(".page").querySelector("h1").textContent;
  const sendable = form.querySelector("button");
  const [above, below] = ["before", "after"].map((where) => {
    const place = Object.assign(document.createElement("div"), { className: "unsent" });
    place.setAttribute("aria-live", "polite");
    form[where](place);
    return place;
  });
  const own = () => outbox.get(form.elements._key.value);
  let locked = [];
  let restored = false;
  let sending = false;

  function keep(state, button) {
    const fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
    if (button?.name) fields.push([button.name, button.value]);
    return outbox.put({ key: form.elements._key.value, address, title, fields, state });
  }

  /* The hidden fields too: the figures were typed against that revision, and may have been sent under that key. */
  function fill({ fields }) {
    const typed = new URLSearchParams(fields);
    for (const field of form.querySelectorAll("input, select, textarea")) {
      if (field.name === "csrfmiddlewaretoken" || (field.disabled && !locked.includes(field))) continue;
      const ticks = ["checkbox", "radio"].includes(field.type);
      const [part, value] = ticks ? ["checked", typed.getAll(field.name).includes(field.value)] : ["value", typed.get(field.name) ?? ""];
      if (field[part] !== value) field.closest("details")?.setAttribute("open", "");
      field[part] = value;
    }
    form.dispatchEvent(new Event("input"));
  }

  function show() {
    if (!form.isConnected) return;
    const result = own();
    const state = result?.state;
    if (!result && restored) return discard();
    // Another tab may have sent this result, with other figures than those that are here.
    if (result && state !== "typed") fill(result);
    lock(Boolean(result) && state !== "typed");
    tray.draw(above, restored && state === "typed" ? [result] : []);
    above.querySelector("[data-do=open]")?.remove();
    tray.draw(below, result && state !== "typed" ? [{ ...result, state: sending && state === "waiting" ? "sending" : state }] : []);
  }

  function lock(on) {
    const opening = !on && locked.length;
    for (const field of locked) field.disabled = false;
    locked = on ? [...form.elements].filter((field) => field.matches("input, select, textarea, button") && !field.disabled) : [];
    for (const field of locked) field.disabled = true;
    if (opening && below.contains(document.activeElement)) form.querySelector("input:not([type=hidden], [type=radio]), :checked, select").focus();
  }

  const blank = [...new FormData(form)];
  function discard() {
    restored = false;
    fill({ fields: blank });
    show();
  }

  if (answers !== undefined) {
    // The server has laid these figures out, with a new key and whatever it has against them.
    outbox.drop(answers);
    if (sendable) keep("typed");
  } else {
    const earlier = outbox.all().findLast((each) => each.address === address && each.state !== "taken");
    if (earlier) fill(earlier);
    restored = earlier?.state === "typed";
  }
  tray.onScreen = ({ key }) => form.isConnected && key === form.elements._key.value;
  document.addEventListener("outbox:changed", show);
  document.dispatchEvent(new Event("outbox:changed"));

  form.addEventListener("input", ({ target }) => target !== form && sendable && keep("typed"));
  form.addEventListener("submit", async (event) => {
    sending = true;
    restored = false;
    if (event.submitter?.name === "_preview" || !keep("waiting", event.submitter)) return (sending = false);
    event.preventDefault();
    below.firstElementChild.focus();
    form.setAttribute("aria-busy", "true");
    addEventListener("pagehide", () => form.removeAttribute("aria-busy"));
    await outbox.send(own());
    sending = false;
    const result = own();
    if (result?.state === "taken") return location.assign(result.next);
    if (result?.state === "refused") return tray.layOut(result);
    form.removeAttribute("aria-busy");
    show();
  });
})();
