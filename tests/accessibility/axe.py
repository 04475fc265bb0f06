"""Axe, held to WCAG 2.2 at level AA."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import DESKTOP, spill

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
NARROWEST = {"width": 320, "height": 640}
"""Where WCAG asks that nothing need be scrolled sideways."""
SAMPLE = """(sound) => {
  const passed = new Set(sound.split("\\n")), grounds = new Map(), alike = new Map();
  const named = (each) => `${each.tagName}.${each.getAttribute("class") ?? ""}`;
  for (const each of document.querySelectorAll("html, body, body *")) {
    const style = getComputedStyle(each);
    const paint = [style.backgroundColor, style.backgroundImage.slice(0, 60), style.opacity, style.position].join();
    const own = paint === "rgba(0, 0, 0, 0),none,1,static" ? "" : `${named(each)} ${paint} > `;
    grounds.set(each, (grounds.get(each.parentElement) ?? innerWidth) + own);
    each.removeAttribute("data-look");
    const words = [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!(words || each.matches("input, select, textarea")) || !each.checkVisibility()) continue;
    const ink = [style.color, style.fontSize, style.fontWeight, style.textShadow, style.visibility];
    const look = JSON.stringify([grounds.get(each), named(each), each.matches(":disabled"), ink]);
    if (!passed.has(look)) alike.set(look, [...(alike.get(look) ?? []), each]);
  }
  for (const [look, all] of alike) {
    const longest = all.reduce((one, other) => (other.textContent.length > one.textContent.length ? other : one));
    for (const each of [all[0], longest]) each.setAttribute("data-look", look);
  }
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-look]" }] });
}"""
"""Contrast is most of axe's work, so it is measured on the first and the longest text of each look that has not passed.

A look is the page's width, the text's tag, class, colour and size, and whatever each ancestor paints behind it.
"""
RUN = """async (tags) => {
  const found = await axe.run({ runOnly: tags, preload: false, selectors: false, elementRef: true });
  const looks = (results) => results.filter(({ id }) => id === "color-contrast")
    .flatMap(({ nodes }) => nodes.map(({ element }) => element.dataset.look));
  const passed = looks(found.passes);
  for (const each of document.querySelectorAll("[data-look]")) each.removeAttribute("data-look");
  const faults = found.violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ element, failureSummary }) =>
    `${id}: ${element.outerHTML.slice(0, 160)} ${failureSummary.replace(/\\s+/g, " ").slice(0, 300)}`));
  return [faults, passed];
}"""
WIDEST = """[...document.querySelectorAll("body *:not(svg *, .scroll *, .map-widget *)")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth)
  .slice(0, 3).map((each) => each.outerHTML.slice(0, 100)).join(" ")"""


def violations(page, sound=None):
    """On the page as it stands. `sound` is a set of the looks whose contrast has passed, and gains this page's."""
    sound = set() if sound is None else sound
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    over = spill(page)
    page.evaluate(SAMPLE, "\n".join(sound))
    faults, passed = page.evaluate(RUN, TAGS)
    sound.update(passed)
    return faults + ([f"reflow: {over} px too wide: {page.evaluate(WIDEST)}"] if over > 0 else [])


def violations_at_both_widths(page, sound=None):
    found = []
    # The width that it has already comes first.
    for size in sorted((NARROWEST, DESKTOP["viewport"]), key=lambda each: each != page.viewport_size):
        page.set_viewport_size(size)
        found += [f"at {size['width']} px, {each}" for each in violations(page, sound)]
    return found
