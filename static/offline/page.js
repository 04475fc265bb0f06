/* The page for no signal. It lists the forms that this device has kept, and shows one in its own place. */
"use strict";

(() => {
  const main = document.querySelector("main");
  const front = main.querySelector(".page");
  const list = front.querySelector("[data-forms]");
  const { offline } = document.getElementById("unsent").dataset;
  const has = (file) => [...document.querySelectorAll("script[src], link[href]")].some((each) => new URL(each.src ?? each.href).pathname === new URL(file, location).pathname);
  const own = ["offline/stock.js"];
  const title = document.title;
  let added = [];

  function load(file) {
    const isScript = new URL(file, location).pathname.endsWith(".js");
    const parts = isScript ? { src: file, async: false } : { rel: "stylesheet", href: file };
    return document.head.appendChild(Object.assign(document.createElement(isScript ? "script" : "link"), parts));
  }

  function show() {
    const copy = device.formAt(location.hash.slice(1) || location.pathname + location.search);
    for (const each of added) each.remove();
    added = [];
    front.hidden = Boolean(copy);
    document.title = copy ? `${copy.title} · ${title}` : title;
    if (copy) {
      const page = new DOMParser().parseFromString(copy.html, "text/html").body;
      for (const link of page.querySelectorAll("a[href]")) link.href = new URL(link.getAttribute("href"), location.origin + copy.address);
      page.querySelector("form[data-kept]").action = copy.address;
      added = [...page.children];
      main.append(...added);
      added.push(...copy.files.filter((file) => !has(file) && !own.some((each) => file.includes(each))).map(load));
    }
    document.dispatchEvent(new Event("outbox:changed"));
  }

  window.showKept = (address) => (location.hash === `#${address}` ? show() : (location.hash = address));
  for (const { address, title: words } of device.keys("form ").sort().map(device.read)) {
    list.append(Object.assign(document.createElement("a"), { className: "button", href: `#${address}`, textContent: words }));
    list.hidden = false;
  }
  if (location.pathname !== offline) front.querySelector("[data-again]").href = location.pathname + location.search;
  addEventListener("hashchange", () => (location.hash === "" || location.hash.startsWith("#/")) && show());
  show();
})();
