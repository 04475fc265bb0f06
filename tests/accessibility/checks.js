// The ways in which axe.py runs axe. Each returns a list of faults.
{
  const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // These two take most of axe's time, since they measure each element against whatever lies around it.
  const UNMEASURED = { "color-contrast": { enabled: false }, "target-size": { enabled: false } };
  const STYLES = [
    ...["display", "visibility", "position", "overflow", "opacity", "color", "backgroundColor", "backgroundImage"],
    ...["fontSize", "fontWeight", "textDecorationLine"],
  ];
  const LEAST_TARGET = 24;

  const faults = async (context, rules = {}) => {
    const options = { runOnly: TAGS, rules, resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run(context, options);
    const brief = (node) => `${node.html.slice(0, 160)} ${node.failureSummary.replace(/\s+/g, " ").slice(0, 300)}`;
    return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${brief(node)}`));
  };

  const reflow = () => {
    const over = document.documentElement.scrollWidth - innerWidth;
    if (over <= 0) return [];
    const widest = [...document.querySelectorAll("body *:not(svg *, .scroll *, .map-widget *)")]
      .filter((each) => each.getBoundingClientRect().right > innerWidth)
      .slice(0, 3);
    return [`reflow: ${over} px too wide: ${widest.map((each) => each.outerHTML.slice(0, 100)).join(" ")}`];
  };

  // Two elements look alike if all of this is the same, for them and for each of their ancestors.
  const lookOf = (element) => {
    const style = getComputedStyle(element);
    const { width, height } = element.getBoundingClientRect();
    const kind = (each) => [each?.tagName, each?.getAttribute("class")];
    return JSON.stringify([
      [kind(element), kind(element.previousElementSibling), element.getAttributeNames()],
      [STYLES.map((name) => style[name]), [width, height].map((each) => Math.min(Math.floor(each), LEAST_TARGET))],
      [...element.childNodes].some((each) => each.nodeType === Node.TEXT_NODE && each.data.trim() !== ""),
      element.scrollWidth > element.clientWidth,
    ]);
  };

  const hash = (text, seed) => {
    let [low, high] = [seed % 2 ** 32, Math.floor(seed / 2 ** 32)];
    for (let at = 0; at < text.length; at++) {
      low = Math.imul(low ^ text.charCodeAt(at), 16777619);
      high = Math.imul(high ^ text.charCodeAt(at), 2654435761);
    }
    return (high >>> 12) * 2 ** 32 + (low >>> 0);
  };

  // Returns the largest parts of this element in which everything has a known look, and adds the new looks.
  const repeatsIn = (element, ancestors, known) => {
    const look = hash(lookOf(element), ancestors);
    const count = known.size;
    known.add(look);
    const parts = [...element.children].flatMap((child) => repeatsIn(child, look, known));
    return known.size === count ? [element] : parts;
  };

  const ways = {
    everything: async () => [...(await faults(document)), ...reflow()],
    markup: () => faults(document, UNMEASURED),
    async whatIsNew() {
      const known = new Set(JSON.parse(sessionStorage.knownLooks ?? "[]"));
      const exclude = repeatsIn(document.body, innerWidth, known);
      sessionStorage.knownLooks = JSON.stringify([...known]);
      const found = exclude[0] === document.body ? [] : await faults({ include: [document.body], exclude });
      return [...found, ...reflow()];
    },
  };

  window.checks = {
    async run(way) {
      await document.fonts.ready;
      await new Promise(requestAnimationFrame);
      return ways[way]();
    },
  };
}
