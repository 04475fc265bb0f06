// A new password is typed only once, so its owner must be able to read it back.
{
  const { show, hide } = document.currentScript.dataset;
  for (const input of document.querySelectorAll("input[type=password]")) {
    const row = Object.assign(document.createElement("div"), { className: "with-button" });
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button quiet" });
    const reveal = (shown) => {
      input.type = shown ? "text" : "password";
      button.textContent = shown ? hide : show;
    };
    reveal(false);
    input.autocapitalize = "none";
    input.spellcheck = false;
    button.setAttribute("aria-controls", input.id);
    button.addEventListener("click", () => reveal(input.type === "password"));
    // Browsers keep what is sent from a text field, and would offer it later as a suggestion.
    input.form.addEventListener("submit", () => reveal(false));
    input.replaceWith(row);
    row.append(input, button);
  }
}
