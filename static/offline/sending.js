/* Sends a form only once the server has been heard from. A navigation that fails shows the browser's error page, and
   no script is left to mend it. A double tap is sent once: the second would abandon the first reply, which may be the
   one that logs him in or shows a token. */
"use strict";

window.sending = (() => {
  const PATIENCE = 10_000;
  const DOUBLE_TAP = 1500;
  /* A form that downloads a file never leaves its page. */
  const LONGEST_BUSY = 5000;
  const words = document.getElementById("form-words");
  const notice = words.content.querySelector(".no-signal").cloneNode(true);
  const held = new WeakSet();

  /* The Wi-Fi's own login page, or a proxy's error, is no better than no signal. */
  const reachable = (patience = PATIENCE) => device.ask(words.dataset.ping, patience, { cache: "no-store" }).then(({ status }) => status === 204, () => false);

  const saySignalIsLost = () => document.querySelector("main").append(notice);
  notice.querySelector("button").addEventListener("click", () => notice.remove());

  const hiddenField = ([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value });

  /* Puts a button's value where the browser would send it, since the last field of a name wins.
     A running total may have replaced that button by now. */
  function standInFor(form, button) {
    const field = hiddenField([button.name, button.value]);
    const buttons = [...form.elements].filter(({ type, name, value }) => type === "submit" && name === button.name && value === button.value);
    const place = buttons.includes(button) ? button : buttons[0];
    if (place?.hasAttribute("form")) field.setAttribute("form", place.getAttribute("form"));
    place ? place.before(field) : form.append(field);
    return field;
  }

  function fieldsOf(form, button) {
    const field = button?.name ? standInFor(form, button) : null;
    const pairs = [...new FormData(form)];
    field?.remove();
    return pairs;
  }

  /* Sends a form as its button would have. */
  function leave(form, button) {
    const extra = [];
    form.dispatchEvent(new CustomEvent("form:leaving", { bubbles: true, detail: extra }));
    const added = extra.map(hiddenField);
    // First, since the server stops reading an upload at its limit.
    form.prepend(...added);
    if (button?.name) added.push(standInFor(form, button));
    const own = ["action", "enctype"].filter((name) => button?.hasAttribute(`form${name}`)).map((name) => [name, form.getAttribute(name)]);
    for (const [name] of own) form.setAttribute(name, button.getAttribute(`form${name}`));
    HTMLFormElement.prototype.submit.call(form);
    for (const each of added) each.remove();
    for (const [name, value] of own) value === null ? form.removeAttribute(name) : form.setAttribute(name, value);
  }

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || form.matches("[method=dialog]")) return;
    event.preventDefault();
    if (held.has(form)) return;
    const release = () => held.delete(form);
    const rest = () => form.removeAttribute("aria-busy");
    const finish = () => {
      release();
      rest();
    };
    held.add(form);
    notice.remove();
    form.setAttribute("aria-busy", "true");
    if (!(await reachable())) {
      finish();
      return saySignalIsLost();
    }
    leave(form, submitter);
    setTimeout(release, form.matches("[method=post]") ? DOUBLE_TAP : 0);
    setTimeout(rest, LONGEST_BUSY);
    addEventListener("pagehide", finish, { once: true });
  });

  return { fieldsOf, reachable, saySignalIsLost };
})();
