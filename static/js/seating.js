/* Adjusting a conquest's tables. Choosing someone who has another seat swaps the two, and a table whose sides have
   changed asks for a new stake. working.js then has the server check the night. */
"use strict";

(() => {
  const form = document.querySelector("[data-sides]");
  if (!form) return;
  const sideOf = new Map(JSON.parse(form.dataset.sides));
  const seats = [...form.querySelectorAll("[data-player]")];
  const tables = [...form.querySelectorAll(".pairing")].filter((card) => card.querySelector("[data-player]"));
  const before = new Map();

  function sidesAt(table) {
    const field = (name) => table.querySelector(`[name$="${name}"]`).value;
    return ["attacker", "defender"].map((role) => field(`${role}_side`) || sideOf.get(field(`${role}_leader`))).join();
  }

  function note() {
    for (const seat of seats) before.set(seat, seat.value);
    for (const table of tables) before.set(table, sidesAt(table));
  }

  form.addEventListener("input", ({ target }) => {
    const other = seats.includes(target) && target.value && seats.find((each) => each !== target && each.value === target.value);
    // A commander who is also put in an empty commander's seat is being given a second game, and keeps his first.
    const secondGame = other && !before.get(target) && [target, other].every((each) => each.name.endsWith("leader"));
    if (other && !secondGame) other.value = before.get(target);
    // A draft that is put back brings its own stakes.
    for (const table of target.matches("select") ? tables : []) {
      const stake = table.querySelector("[data-stake]");
      if (stake && before.get(table) !== sidesAt(table)) stake.value = "*";
    }
    note();
  });
  note();
})();
