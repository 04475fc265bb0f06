/* Keeps unsaved changes to a list on this device. Each tab has a draft of its own, which is dropped only when the
   server has saved it or its owner discards it. */
"use strict";

(() => {
  const notice = document.querySelector("[data-draft]");
  if (!notice) return;
  const form = document.querySelector("[data-builder]");
  const { draft: list, revision, posted } = notice.dataset;
  const OF_THIS_PAGE = ["csrfmiddlewaretoken", "_key"];
  const keyOf = (tab) => `draft ${list} ${tab}`;
  const read = (tab) => JSON.parse(localStorage.getItem(keyOf(tab)));
  const drop = (tab) => localStorage.removeItem(keyOf(tab));
  const adopt = (tab) => (sessionStorage.setItem(list, tab), tab);
  const another = () => adopt(Math.random().toString(36).slice(2));

  /* Sent as a preview, so that the server lays the rows out and nothing is saved behind his back. */
  function restore(tab) {
    const sender = Object.assign(document.createElement("form"), { method: "post", hidden: true });
    const token = ["csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value];
    for (const [name, value] of [...read(adopt(tab)).fields, token, ["_preview", ""]]) {
      sender.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.body.append(sender);
    sender.submit();
  }

  function offer(tab) {
    const copy = notice.content.firstElementChild.cloneNode(true);
    copy.querySelector("[data-restore]").addEventListener("click", () => restore(tab));
    copy.querySelector("[data-drop]").addEventListener("click", () => (drop(tab), copy.remove()));
    notice.before(copy);
  }

  const address = new URL(location);
  if (address.searchParams.has("saved")) {
    drop(address.searchParams.get("saved"));
    address.searchParams.delete("saved");
    history.replaceState(null, "", address);
  }

  let own = sessionStorage.getItem(list) ?? another();
  if (!posted && read(own)) {
    if (read(own).revision === revision) return restore(own);
    // The list has moved on since, so he decides.
    own = another();
  }
  const tabs = Object.keys(localStorage).filter((key) => key.startsWith(keyOf(""))).map((key) => key.slice(keyOf("").length));
  tabs.filter((tab) => tab !== own).forEach(offer);
  if (!form) return;

  function keep() {
    const fields = [...new FormData(form)].filter(([name]) => !OF_THIS_PAGE.includes(name));
    localStorage.setItem(keyOf(own), JSON.stringify({ fields, revision: read(own)?.revision ?? revision }));
  }

  form.elements._next.value += `&saved=${own}`;
  form.addEventListener("input", keep);
  document.querySelector("[data-discard]")?.addEventListener("click", () => drop(own));
  if (posted) keep();
})();
