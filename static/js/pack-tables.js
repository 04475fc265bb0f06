/* The table editors: odds and sentences that follow the typing. */
"use strict";

(() => {
  const form = document.querySelector("form.pack-editor");
  if (!form) return;
  const DICE = form.dataset.dice.split(" ").map(Number);

  function showOdds() {
    const rows = [...form.querySelectorAll(".odds")].map((odds) => {
      const roll = (end) => Number(odds.parentElement.querySelector(`[name$=".rolls.${end}"]`).value);
      return { odds, low: Math.max(1, roll(0)), high: roll(1) };
    });
    // A row's own page does not have the others, which may reach higher.
    const floor = form.querySelector(".throws") ? 1 : Number(rows[0]?.odds.dataset.die);
    const top = Math.max(floor, ...rows.flatMap((row) => [row.low, row.high]));
    const die = DICE.find((sides) => sides >= top) ?? DICE.at(-1);
    for (const { odds, low, high } of rows) {
      const faces = Math.max(0, Math.min(high, die) - low + 1);
      odds.querySelector("b span").textContent = Number(((100 * faces) / die).toFixed(1));
      Object.assign(odds.querySelector("progress"), { max: die, value: faces });
    }
  }

  const PAUSE = 400;
  let timer, asking;

  /* Nothing is saved. Without an answer, the sentences stay as they were. */
  async function showSentences() {
    asking?.abort();
    asking = new AbortController();
    const body = new URLSearchParams([...new FormData(form), ["_do", "say"]]);
    const says = await (await fetch(location.pathname, { method: "POST", body, signal: asking.signal })).json();
    for (const box of form.querySelectorAll("[data-says]")) {
      const lines = says[box.dataset.says]?.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
      if (lines) box.replaceChildren(...lines);
    }
  }

  form.addEventListener("input", () => {
    showOdds();
    clearTimeout(timer);
    if (form.querySelector(".answered")) timer = setTimeout(() => showSentences().catch(() => {}), PAUSE);
  });
})();
