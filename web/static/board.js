// The threads of the casebook's board. Only the browser knows where the slips have fallen.
import { panel } from "./panel.js";

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const one = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) one.setAttribute(key, String(value));
  return one;
}

/**
 * From side to side; within one column, by a loop in the margin.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function course(from, to) {
  const way = Math.abs(to.left - from.left) < 20 ? 0 : Math.sign(to.left - from.left);
  const [x1, x2] = [way < 0 ? from.left : from.right, way > 0 ? to.left : to.right];
  const [y1, y2] = [from.top + 14, to.top + 14];
  const [pull1, pull2] = way ? [40 * way, -40 * way] : [24, 24];
  return { d: `M${x1} ${y1}C${x1 + pull1} ${y1} ${x2 + pull2} ${y2} ${x2} ${y2}`, ends: [[x1, y1], [x2, y2]] };
}

function draw() {
  const svg = panel.querySelector(".threads");
  if (!svg) return;
  const slips = [...panel.querySelectorAll("[data-pin]")];
  const pins = new Map(slips.map((one) => [one.getAttribute("data-pin"), one]));
  const { left, top } = svg.getBoundingClientRect();
  const threads = slips.flatMap((slip) =>
    (slip.getAttribute("data-threads") ?? "").split(" ").flatMap((key) => {
      const end = pins.get(key);
      if (!end) return [];
      const { d, ends } = course(slip.getBoundingClientRect(), end.getBoundingClientRect());
      const isTaut = [slip, end].some((one) => one.matches(":hover, :focus-within"));
      const kinds = `${isTaut ? "taut" : ""} ${slip.matches(".hidden-page") ? "slack" : ""}`;
      const thread = shape("g", { class: kinds, transform: `translate(${-left} ${-top})` });
      thread.append(shape("path", { d }), ...ends.map(([cx, cy]) => shape("circle", { cx, cy, r: 3 })));
      return [thread];
    }),
  );
  svg.replaceChildren(...threads);
  watcher.takeRecords(); // our own change calls for no new drawing
}

const watcher = new MutationObserver(draw);
watcher.observe(panel, { childList: true, subtree: true, attributeFilter: ["open"] });
new ResizeObserver(draw).observe(panel);
for (const event of ["pointerover", "focusin"]) panel.addEventListener(event, draw);
