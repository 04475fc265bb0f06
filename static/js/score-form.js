/* The running score on a result form. The server supplies the rates and every possible verdict. */
"use strict";

function startScoreForm() {
  const fields = document.querySelector("[data-score-form]");
  if (!fields) return;
  const form = fields.closest("form");
  const outcomes = JSON.parse(document.getElementById("outcomes").textContent);
  const card = fields.querySelector(".verdict");
  const enemy = { invader: "pole", pole: "invader" };

  function score(role) {
    const ticked = (name) => form.querySelectorAll(`[name^="${name}"][value=${role}]:checked`).length;
    const destroyed = Number(form.elements[`destroyed.${role}`].value) || 0;
    return destroyed + ticked("tile.") * fields.dataset.ground + ticked("hq") * fields.dataset.hq;
  }

  function update() {
    const conceded = form.elements.conceded.value;
    const winner = enemy[conceded] ?? (score("invader") > score("pole") ? "invader" : "pole");
    const [high, low] = [score(winner), score(enemy[winner])];
    const margin = conceded ? Math.max(high - low, fields.dataset.concession) : high - low;
    const outcome = outcomes.find((each) => [winner, ""].includes(each.winner) && margin >= each.margin);
    const town = form.elements.route?.selectedOptions[0].dataset.name;
    const figure = (points) => points.toLocaleString("en");
    const words = {
      scoreline: fields.dataset.scoreline.replace("{high}", figure(high)).replace("{low}", figure(low)),
      verdict: conceded ? fields.dataset.conceded.replace("{verdict}", () => outcome.verdict) : outcome.verdict,
      meaning: form.elements.route && !town ? "" : outcome.meaning.replace("{town}", () => town ?? "{town}"),
    };
    for (const line of card.querySelectorAll("[data-show]")) line.textContent = words[line.dataset.show];
    card.hidden = false;
  }

  form.querySelector("[data-without-script]")?.remove();
  form.addEventListener("input", update);
  // A phone's Go key would otherwise send a result with half of its figures.
  fields.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  addEventListener("pageshow", update);
  update();
}

startScoreForm();
// With no signal, a copy of the form is shown in place of another page.
document.addEventListener("page:changed", startScoreForm);
