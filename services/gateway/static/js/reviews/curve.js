// Relevant documents found, against documents screened.

import { svg } from "../dom.js";
import { number } from "../format.js";

const [WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM] = [290, 150, 38, 8, 284, 122];

/** The next round number, so that the axes move seldom. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 1.5, 2, 3, 4, 6, 8, 10].map((step) => Math.round(step * power)).find((limit) => limit >= value);
}

export function curve(points, total) {
  const end = points.at(-1);
  const across = Math.max(Math.min(roundUp(Math.max(end.screened, 20)), total), 1);
  const up = roundUp(Math.max(end.relevant, 4));
  const x = (screened) => LEFT + (screened / across) * (RIGHT - LEFT);
  const y = (relevant) => BOTTOM - (relevant / up) * (BOTTOM - TOP);
  const steps = points.map(({ screened, relevant }) => `H${x(screened)}V${y(relevant)}`).join("");
  const label = (text, left, top, anchor) => svg("text", { x: left, y: top, "text-anchor": anchor }, text);
  const summary = `${number(end.relevant)} relevant found in ${number(end.screened)} screened`;
  return svg(
    "svg.curve",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
    svg("path.axes", { d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}` }),
    svg("path.under", { d: `M${LEFT} ${BOTTOM}${steps}V${BOTTOM}Z` }),
    svg("path.found", { d: `M${LEFT} ${BOTTOM}${steps}` }),
    svg("circle", { cx: x(end.screened), cy: y(end.relevant), r: 3 }),
    label(number(up), LEFT - 5, TOP + 8, "end"),
    label("0", LEFT - 5, BOTTOM + 14, "end"),
    label(number(across), RIGHT, BOTTOM + 14, "end"),
    label("screened", (LEFT + RIGHT) / 2, BOTTOM + 20, "middle"),
    svg("text", { transform: `translate(${LEFT - 14} 72) rotate(-90)`, "text-anchor": "middle" }, "relevant"),
  );
}
