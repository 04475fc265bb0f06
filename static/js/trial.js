/* Follows a running trial, and loads its report when it is done. */
"use strict";

(() => {
  const PAUSE = 1000;
  const card = document.querySelector("[data-progress]");

  async function look() {
    const reply = await fetch(card.dataset.progress);
    if (reply.status === 404) return location.reload();
    const trial = await reply.json();
    if (reply.ok && trial.status !== "playing") return location.reload();
    if (reply.ok) card.querySelector("progress").value = card.querySelector("label span").textContent = trial.played;
    later();
  }

  const later = () => setTimeout(() => look().catch(later), PAUSE);
  later();
})();
