/* Copy buttons for links and tokens. */
"use strict";

(() => {
  // Reloading would send the form again, and make a second secret. This turns the reload into a plain visit.
  if (document.querySelector("[data-shown-once]")) history.replaceState(null, "", location.href);

  async function copy(source) {
    getSelection().selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.textContent);
      return true;
    } catch {
      // A laptop in the hall serves plain HTTP, where there is no clipboard API.
      return document.execCommand("copy");
    }
  }

  for (const button of document.querySelectorAll("[data-copy]")) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      const copied = await copy(document.getElementById(button.dataset.copy));
      button.textContent = copied ? button.dataset.done : button.dataset.failed;
    });
  }
})();
