// How many documents speak of each era. Drag across it, pick a period, or type the years.

import { colourByType } from "../badges.js";
import { fill, h } from "../dom.js";
import { plural, year, years } from "../format.js";
import { onSubmit } from "../widgets.js";

const TICKS = new Map([
  [-1_000_000, "1,000,000 BC"], [-40_000, "40,000 BC"], [-10_000, "10,000 BC"],
  [-5_000, "5000 BC"], [-2_000, "2000 BC"], [1, "AD 1"], [1_001, "AD 1000"],
]);
const PERIODS = 6;

/** Reads "2200 BC", "-2200", "AD 43" or "12,000 BP", which counts back from 1950. */
function readYear(text) {
  if (!text.trim()) return "";
  const [, before, digits, after] = text.replace(/[\s,.]/g, "").match(/^(-|−|AD)?(\d{1,8})(BCE?|CE|AD|BP)?$/i) ?? [];
  const era = (after ?? before ?? "").toUpperCase();
  const count = Number(digits);
  if (!count) throw new Error(`“${text}” is not a year. Write it like 2200 BC, AD 43 or 12,000 BP.`);
  if (era === "BP") return count < 1950 ? 1950 - count : 1949 - count;
  return ["-", "−", "BC", "BCE"].includes(era) ? -count : count;
}

/** `choose` is given { from_year, to_year }. Returns the function that draws it. */
export function mountTimeline(element, choose) {
  let eras = [];
  let chosen = {};
  let anchor = null;

  const bars = h("div.bars", { role: "img" });
  const axis = h("div.axis", { "aria-hidden": true });
  const periods = h("div.row.periods");
  const readout = h("p.muted.readout");
  const [from, to] = ["2200 BC", "AD 400"].map((example) => h("input", { placeholder: example, size: 11 }));
  const form = h(
    "form.row.years",
    { "aria-label": "Years" },
    h("label.row", {}, "From", from),
    h("label.row", {}, "to", to),
    h("button.small", {}, "Apply"),
  );
  onSubmit(form, () => choose({ from_year: readYear(from.value), to_year: readYear(to.value) }));
  fill(element, readout, bars, axis, h("div.row.spread", {}, periods, form));

  const eraAt = ({ clientX }) => {
    const { left, width } = bars.getBoundingClientRect();
    return Math.min(Math.max(Math.floor(((clientX - left) / width) * eras.length), 0), eras.length - 1);
  };
  const dragged = (event) => {
    const [first, last] = [anchor ?? eraAt(event), eraAt(event)].sort((a, b) => a - b);
    return { from_year: eras[first].from_year, to_year: eras[last].to_year };
  };
  const overlaps = (era, range) =>
    era.to_year >= (range.from_year || -Infinity) && era.from_year <= (range.to_year || Infinity);

  function shade(range) {
    const isSet = Boolean(range.from_year || range.to_year);
    bars.classList.toggle("narrowed", isSet);
    eras.forEach((era, i) => bars.children[i].classList.toggle("chosen", isSet && overlaps(era, range)));
  }

  const hint = () => fill(readout, "Drag across the bars to choose a time.");
  bars.addEventListener("pointerdown", (event) => {
    anchor = eraAt(event);
    bars.setPointerCapture(event.pointerId);
  });
  bars.addEventListener("pointermove", (event) => {
    const range = dragged(event);
    const count = anchor === null && `: ${plural(eras[eraAt(event)].documents, "document")}`;
    fill(readout, years(range.from_year, range.to_year), count);
    if (anchor !== null) shade(range);
  });
  bars.addEventListener("pointerup", (event) => anchor !== null && choose(dragged(event)));
  bars.addEventListener("lostpointercapture", () => (anchor = null));
  bars.addEventListener("pointerleave", hint);
  hint();

  /** A named period shows its years on the bars while it is pointed at. */
  function period({ id, name, type, start_year: from_year, end_year: to_year }) {
    const chip = h("button", { type: "button", "data-key": `period ${id}` }, name);
    const preview = () => {
      shade({ from_year, to_year });
      fill(readout, `${name}: ${years(from_year, to_year)}`);
    };
    const restore = () => {
      shade(chosen);
      hint();
    };
    for (const event of ["pointerenter", "focus"]) chip.addEventListener(event, preview);
    for (const event of ["pointerleave", "blur"]) chip.addEventListener(event, restore);
    chip.addEventListener("click", () => choose({ from_year, to_year }));
    return colourByType(chip, type);
  }

  return (results, range) => {
    eras = results.timeline;
    element.style.setProperty("--eras", eras.length);
    const peak = eras.reduce((best, era) => (era.documents > best.documents ? era : best));
    const summary = peak.documents ? `Most documents speak of ${years(peak.from_year, peak.to_year)}` : "No dates";
    bars.setAttribute("aria-label", summary);
    fill(bars, eras.map((era) => bar(era.documents / (peak.documents || 1))));
    fill(axis, eras.map((era) => h("span", {}, TICKS.has(era.from_year) && h("span", {}, TICKS.get(era.from_year)))));
    const dated = results.entities.filter((entity) => entity.start_year && entity.end_year);
    const commonest = dated.toSorted((a, b) => b.documents - a.documents).slice(0, PERIODS);
    fill(periods, commonest.sort((a, b) => a.start_year - b.start_year).map(period));
    shade((chosen = range));
    [from.value, to.value] = [range.from_year, range.to_year].map((each) => (Number(each) ? year(Number(each)) : ""));
  };
}

function bar(share) {
  const element = h("span");
  element.style.setProperty("--height", share ? `max(2px, ${share * 100}%)` : "0px");
  return element;
}
