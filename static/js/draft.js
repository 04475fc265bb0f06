/* Keeps unsaved changes to a list on this device, and brings them back after a reload or a lost signal. */
"use strict";

(() => {
  const about = document.querySelector("[data-draft]")?.dataset;
  if (!about) return;
  const form = document.querySelector("[data-builder]");
  const key = `draft ${about.draft}`;
  const OF_THIS_PAGE = ["csrfmiddlewaretoken", "_key"];

  function keep(sent) {
    const fields = [...new FormData(form)].filter(([name]) => !OF_THIS_PAGE.includes(name));
    localStorage.setItem(key, JSON.stringify({ fields, sent, revision: about.revision }));
  }

  /* Sent as a preview, so that the server lays the rows out and nothing is saved behind his back. */
  function restore(fields) {
    const sender = Object.assign(document.createElement("form"), { method: "post", hidden: true });
    const token = ["csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value];
    for (const [name, value] of [...fields, token, ["_preview", ""]]) {
      sender.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.body.append(sender);
    sender.submit();
  }

  const kept = JSON.parse(localStorage.getItem(key));
  if (about.posted) keep(false);
  else if (kept?.sent && kept.revision !== about.revision) localStorage.removeItem(key);
  else if (kept) restore(kept.fields);

  form?.addEventListener("input", () => keep(false));
  document.querySelector("[data-discard]")?.addEventListener("click", () => localStorage.removeItem(key));
  /* Saving, copying and uploading all replace the draft, but it is dropped only once the list has really moved on. */
  document.addEventListener("submit", ({ target }) => {
    const replaces = target === form || target.elements.copy || target.elements._sheet;
    if (form && replaces && (target === form || localStorage.getItem(key))) keep(true);
  });
})();
