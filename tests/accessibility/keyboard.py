"""Someone with no pointer. Wherever Tab stops, the focus must be marked, on the screen and not covered."""

FAULT = """() => {
  const control = document.activeElement;
  if (control === document.body) return "";
  const styled = (each, pseudo) => getComputedStyle(each, pseudo);
  const shows = (each) => each.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const outlined = (each) => each && shows(each)
    && styled(each).outlineStyle !== "none" && parseFloat(styled(each).outlineWidth) >= 2;
  const ring = control.querySelector(":scope > .map-target");
  const frame = control.matches(".map-stage") && control.parentElement;
  const face = [control, control.closest("label"), control.nextElementSibling].find(outlined)
    ?? (ring && styled(ring).stroke !== "none" ? ring : frame && styled(frame, "::after").content !== "none" && frame);
  const name = control.outerHTML.slice(0, 120);
  if (!face) return `not marked: ${name}`;
  const box = face.getClientRects()[0];
  const middle = (from, to, most) => (Math.max(from, 0) + Math.min(to, most)) / 2;
  const [x, y] = [middle(box.left, box.right, innerWidth), middle(box.top, box.bottom, innerHeight)];
  const top = document.elementFromPoint(x, y);
  const within = ring ? control.closest(".map-stage") : face;
  return within.contains(top) ? "" : `covered by ${top?.outerHTML.slice(0, 80) ?? "the screen's edge"}: ${name}`;
}"""
STOP = f"(target) => [({FAULT})(), target === document.activeElement, target.isConnected]"
MOST_STOPS = 150


def tab_to(page, target):
    # Finding it costs far more than a press does, so it is found again only if a live refresh has replaced it.
    found = target.first.element_handle()
    if found.evaluate("(each) => each === document.activeElement"):
        return
    for _stop in range(MOST_STOPS):
        page.keyboard.press("Tab")
        fault, reached, is_there = found.evaluate(STOP)
        assert fault == ""
        if not is_there:
            found = target.first.element_handle()
            reached = found.evaluate("(each) => each === document.activeElement")
        if reached:
            return
    raise AssertionError(f"Tab never reaches {target}")


def go(page, role, name):
    """Presses a link or a button that leads to another page."""
    tab_to(page, page.get_by_role(role, name=name, exact=True))
    with page.expect_navigation():
        page.keyboard.press("Enter")


def type_into(page, field, text):
    tab_to(page, field)
    page.keyboard.type(str(text))


def pick(page, name, value):
    """Tab stops once in a group of radio buttons, and the arrows move within it."""
    ticked = page.locator(f"[name='{name}']:checked")
    tab_to(page, ticked if ticked.count() else page.locator(f"[name='{name}']"))
    page.keyboard.press("Space")
    for _stop in range(MOST_STOPS):
        if ticked.input_value() == value:
            return
        page.keyboard.press("ArrowDown")
        assert page.evaluate(FAULT) == ""
    raise AssertionError(f"The arrows never reach {value}")
