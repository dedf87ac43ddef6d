import { recall, remember } from "../core/preferences.js";
import { t } from "../text/index.js";
import { h } from "./dom.js";

const UNITS = {
  characters: { min: 10, max: 100_000 },
  sentences: { min: 1, max: 1000 },
};

/** @type {(name: string | null) => keyof typeof UNITS} */
const unitNamed = (name) => (name === "sentences" ? name : "characters");

/**
 * A summary's length; left empty, the server chooses. The browser remembers it for each unit.
 * @param {() => unknown} onChange
 */
export function lengthForm(onChange) {
  let unit = unitNamed(recall("length.unit"));
  const amount = () => Number(recall(`length.${unit}`)) || undefined;
  const input = h("input", {
    id: "length",
    type: "number",
    placeholder: t.summarize.automatic,
    onchange() {
      if (!input.reportValidity()) return;
      remember(`length.${unit}`, input.value);
      onChange();
    },
  });
  const options = Object.keys(UNITS).map((value) => h("option", { value }, t.summarize[unitNamed(value)]));
  const units = h("select", { "aria-label": t.summarize.unit }, ...options);
  units.onchange = () => {
    unit = unitNamed(units.value);
    remember("length.unit", unit);
    draw();
    onChange();
  };

  function draw() {
    const { min, max } = UNITS[unit];
    Object.assign(input, { min, max, value: amount() ?? "" });
    units.value = unit;
  }

  draw();
  const label = h("label", { htmlFor: input.id }, t.summarize.length);
  return {
    element: h("div", { className: "bar length" }, label, input, units),
    /** As the fields of a request. */
    asked: () => ({ [unit]: amount() }),
  };
}
