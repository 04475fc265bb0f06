"""Axe, held to WCAG 2.2 at level AA."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import DESKTOP, spill

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
NARROWEST = {"width": 320, "height": 640}
"""Where WCAG asks that nothing need be scrolled sideways."""
RUN = """async (tags) => {
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) =>
    `${id}: ${node.html.slice(0, 160)} ${node.failureSummary.replace(/\\s+/g, " ").slice(0, 300)}`));
}"""
WIDEST = """[...document.querySelectorAll("body *:not(svg *, .scroll *, .map-widget *)")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth)
  .slice(0, 3).map((each) => each.outerHTML.slice(0, 100)).join(" ")"""


def violations(page):
    """On the page as it stands."""
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    over = spill(page)
    return page.evaluate(RUN, TAGS) + ([f"reflow: {over} px too wide: {page.evaluate(WIDEST)}"] if over > 0 else [])


def violations_at_both_widths(page):
    found = []
    for size in (NARROWEST, DESKTOP["viewport"]):
        page.set_viewport_size(size)
        found += [f"at {size['width']} px, {each}" for each in violations(page)]
    return found
