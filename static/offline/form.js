/* Sends a result's form, a form[data-kept], through the outbox, and locks it while the result waits there. */
"use strict";

(() => {
  const WAITING = ["waiting", "delayed", "log_in"];
  let shown;

  function attach(form) {
    const address = form.dataset.kept;
    const title = form.closest(".page").querySelector("h1").textContent;
    const below = Object.assign(document.createElement("div"), { className: "unsent" });
    below.setAttribute("aria-live", "polite");
    form.after(below);
    let key = form.elements._key.value;
    let locked = [];
    let going = false;

    /* Another tab may have sent the same draft. */
    function own() {
      key = outbox.all().find(({ draft }) => draft && draft === drafts.idOf(form))?.key ?? key;
      return outbox.get(key);
    }

    const fill = (result) => fields.fill(form, { ...Object.fromEntries(fields.typable(form).map(({ name }) => [name, []])), ...fields.fromPairs(result.fields) });

    function lock(on) {
      const opening = !on && locked.length;
      for (const field of locked) field.disabled = false;
      locked = on ? [...form.elements].filter((field) => field.matches("input, select, textarea, button") && !field.disabled) : [];
      for (const field of locked) field.disabled = true;
      if (opening && below.contains(document.activeElement)) form.querySelector("input:not([type=hidden], [type=radio]), :checked, select").focus();
    }

    function show() {
      const result = own();
      if (result && !locked.length) fill(result);
      lock(Boolean(result) && result.state !== "typed");
      // He has taken it out of the outbox to change it.
      if (result?.state === "typed") {
        drafts.keep(form, { refused: true });
        return outbox.drop(key);
      }
      tray.draw(below, result ? [{ ...result, state: going && result.state === "waiting" ? "sending" : result.state }] : []);
    }

    form.addEventListener("submit", async (event) => {
      const button = event.submitter;
      if (button?.name === "_preview") return;
      const pairs = sending.fieldsOf(form, button).filter(([name]) => name !== "csrfmiddlewaretoken");
      key = form.elements._key.value;
      going = true;
      if (!outbox.put({ key, address, title, fields: pairs, state: "waiting", draft: drafts.idOf(form) })) {
        going = false;
        return;
      }
      event.preventDefault();
      drafts.forget(form);
      below.firstElementChild.focus();
      form.setAttribute("aria-busy", "true");
      addEventListener("pagehide", () => form.removeAttribute("aria-busy"));
      await outbox.send(own());
      going = false;
      const result = own();
      if (result?.state === "taken") return location.assign(result.next);
      if (result?.state === "refused") return tray.layOut(result);
      form.removeAttribute("aria-busy");
      show();
    });

    const inTime = (result) => fields.turn(result.fields) === fields.turn(fields.hidden(form));
    const earlier = form.matches("[data-answers]") ? [] : outbox.all().filter((each) => each.address === address);
    for (const each of earlier) if (each.state === "typed" && !inTime(each)) outbox.drop(each.key);
    key = earlier.filter(inTime).findLast(({ state }) => ["typed", ...WAITING].includes(state))?.key ?? key;
    form.toggleAttribute("data-sent", Boolean(own()));
    return { form, show, holds: (result) => form.isConnected && result.key === key };
  }

  function meet() {
    const form = document.querySelector("form[data-kept]");
    if (form !== shown?.form) shown = form && attach(form);
    document.dispatchEvent(new Event("outbox:changed"));
  }

  tray.onScreen = (result) => Boolean(shown?.holds(result));
  // In the capturing phase, so that the form knows its own result before the tray asks.
  document.addEventListener("outbox:changed", () => shown?.show(), { capture: true });
  document.addEventListener("page:changed", meet, { capture: true });
  document.addEventListener("DOMContentLoaded", meet, { capture: true });
})();
