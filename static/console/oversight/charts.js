/** A figure as a card: its value, its chart, its definition, and the table behind the chart. */
import { link } from "../api.js";
import { duration } from "../../shared/format.js";
import { html, useLayoutEffect, useRef, useState } from "../../shared/ui.js";
import { dateOf, number } from "./parts.js";

const HEIGHT = 150;
const MARGIN = { top: 8, right: 6, bottom: 22, left: 50 };
const BAR_ROW = 34;

const UNITS = {
  count: number,
  share: (value) => value.toLocaleString([], { style: "percent", maximumFractionDigits: 1 }),
  seconds: (value) => (value < 120 ? `${number(value)} s` : duration(value)),
  milliseconds: (value) => (value < 1000 ? `${number(value)} ms` : `${(value / 1000).toLocaleString()} s`),
  score: (value) => value.toFixed(1),
};
const STEPS = {
  day: (day) => dateOf(day, { day: "numeric", month: "short" }),
  week: (day) => dateOf(day, { day: "numeric", month: "short" }),
  month: (day) => dateOf(day, { month: "short", year: "numeric" }),
};

export const shown = ({ value }, unit) => (value === null ? "No data" : UNITS[unit](value));
export const basis = ({ value, part, whole }) => (value === null || whole === null ? "" : part === null ? `${number(whole)} counted` : `${number(part)} of ${number(whole)}`);
const inFull = (one, unit) => shown(one, unit) + (basis(one) && ` (${basis(one)})`);
const sum = (values) => values.reduce((total, { value }) => total + (value ?? 0), 0);

/** A round number at or above `most`, whose half is round too. */
function ceiling(most, unit) {
  const scale = unit === "seconds" && most > 120 ? (most > 7200 ? 3600 : 60) : 1;
  const least = Math.max(most / scale, unit === "share" ? 0.02 : 2);
  const power = 10 ** Math.floor(Math.log10(least));
  const top = scale * power * [1, 2, 4, 6, 8, 10].find((step) => step * power >= least);
  return unit === "share" ? Math.min(1, top) : top;
}

function useWidth() {
  const frame = useRef();
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return [frame, width];
}

function OverTime({ chart, series, rows, unit, width }) {
  const top = ceiling(Math.max(...rows.flatMap(({ values }) => (chart === "line" ? values.map(({ value }) => value) : sum(values)))), unit);
  const floor = HEIGHT - MARGIN.bottom;
  const band = (width - MARGIN.left - MARGIN.right) / rows.length;
  const x = (place) => MARGIN.left + band * (place + 0.5);
  const y = (value) => floor - ((floor - MARGIN.top) * value) / top;
  const labelEvery = Math.ceil(64 / band);
  const bar = Math.min(28, band * 0.72);
  const tick = (value) => (unit === "count" ? value.toLocaleString([], { notation: "compact" }) : UNITS[unit](value));
  // A step without data breaks the line, and one that stands alone is a dot.
  const line = (which) =>
    rows.map(({ values }, place) => {
      const { value } = values[which];
      const joined = (rows[place - 1]?.values[which].value ?? null) !== null;
      return value === null ? "" : `${joined ? "L" : "M"}${x(place)} ${y(value)}`;
    });
  const marks = (values, place) =>
    values.map(({ value }, which) => {
      if (chart === "line") return value !== null && html`<circle class="series-${which}" cx=${x(place)} cy=${y(value)} r=${rows.length > 16 ? 2 : 3} />`;
      return value > 0 && html`<rect class="series-${which}" x=${x(place) - bar / 2} width=${bar} y=${y(sum(values.slice(0, which + 1)))} height=${floor - y(value)} />`;
    });
  return html`
    ${[0, top / 2, top].map((value) => html`<path class="grid" d="M${MARGIN.left} ${y(value)}H${width}" /><text x=${MARGIN.left - 8} y=${y(value) + 4} text-anchor="end">${tick(value)}</text>`)}
    ${chart === "line" && series.map((_, which) => html`<path class="line series-${which}" d=${line(which).join("")} />`)}
    ${rows.map(({ label, values }, place) => html`
      <g>
        <title>${[label, ...values.map((one, which) => `${series[which]}: ${inFull(one, unit)}`)].join("\n")}</title>
        <rect class="band" x=${x(place) - band / 2} y=${MARGIN.top} width=${band} height=${floor - MARGIN.top} />
        ${marks(values, place)}
      </g>
      ${place % labelEvery === 0 && x(place) < width - 24 && html`<text x=${x(place)} y=${HEIGHT - 5} text-anchor="middle">${label}</text>`}`)}`;
}

function Bars({ series, rows, unit, width }) {
  const scale = width / (unit === "share" ? 1 : Math.max(1, ...rows.map(({ values }) => sum(values))));
  return rows.map(({ label, values }, place) => html`
    <g transform="translate(0 ${place * BAR_ROW})">
      <text class="named" y="13">${label}</text>
      <text x=${width} y="13" text-anchor="end">${values.length > 1 ? number(sum(values)) : inFull(values[0], unit)}</text>
      <rect class="track" y="19" width=${width} height="8" />
      ${values.map(({ value }, which) => value > 0 && html`
        <rect class="series-${which}" x=${sum(values.slice(0, which)) * scale} y="19" width=${value * scale} height="8"><title>${series[which]}: ${inFull(values[which], unit)}</title></rect>`)}
    </g>`);
}

function Chart({ title, ...drawn }) {
  const [frame, width] = useWidth();
  const { chart, series, rows } = drawn;
  const height = chart === "bars" ? rows.length * BAR_ROW - 6 : HEIGHT;
  const used = series.map((name, which) => ({ name, which })).filter(({ which }) => rows.some(({ values }) => values[which].value > 0));
  return html`
    <div class="chart" ref=${frame}>
      <svg viewBox="0 0 ${width || 1} ${height}" height=${height} role="img" aria-label="${title}, as a chart. Its values are in the table below.">
        ${width > 0 && html`<${chart === "bars" ? Bars : OverTime} ...${drawn} width=${width} />`}
      </svg>
    </div>
    ${series.length > 1 && html`<ul class="legend row wrap">${used.map(({ name, which }) => html`<li class="row"><i class="series-${which}" />${name}</li>`)}</ul>`}`;
}

const Values = ({ title, heading, series, rows, unit }) => html`
  <div class="scroll values" role="group" aria-label="Values of ${title}" tabindex="0">
    <table class="table">
      <thead><tr><th scope="col">${heading}</th>${series.map((name) => html`<th scope="col" class="number">${name}</th>`)}</tr></thead>
      <tbody>${rows.map(({ label, values }) => html`<tr><th scope="row">${label}</th>${values.map((one) => html`<td class="number">${inFull(one, unit)}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;

/** How it compares with the period before, and whether that was better. */
export function Change({ figure: { meaning, drawn } }) {
  const { total, before } = drawn;
  if (total.value === null || (before?.value ?? null) === null) return null;
  const earlier = shown(before, meaning.unit);
  if (earlier === shown(total, meaning.unit)) return html`<span class="badge">As before</span>`;
  const up = total.value > before.value;
  const tone = meaning.better ? (up === (meaning.better === "higher") ? "good" : "warn") : "";
  return html`<span class="badge ${tone}">Was ${earlier}${tone && html`<span class="unseen">, which was ${tone === "good" ? "worse" : "better"}</span>`}</span>`;
}

export function Figure({ figure, step, period, children }) {
  const { meaning, drawn } = figure;
  const [open, setOpen] = useState(false);
  const overTime = drawn.chart !== "bars";
  const rows = overTime ? drawn.rows.map((row) => ({ ...row, label: STEPS[step](row.label) })) : drawn.rows;
  const shape = { title: meaning.title, chart: drawn.chart, series: drawn.series, rows, unit: drawn.rows_count ? "count" : meaning.unit };
  const none = drawn.total.value === null;
  return html`
    <section class="card figure" aria-label=${meaning.title}>
      <h3>${meaning.title}</h3>
      <p class="headline"><strong class=${none ? "none" : null}>${shown(drawn.total, meaning.unit)}</strong><span class="quiet">${basis(drawn.total)}</span><${Change} figure=${figure} /></p>
      ${!none && html`<${Chart} ...${shape} />`}
      <p class="quiet definition">${meaning.definition}</p>
      <div class="row wrap more">
        ${!none && html`<button type="button" aria-expanded=${open} onClick=${() => setOpen(!open)}>${open ? "Hide" : "Show"} the table</button>`}
        ${!none && Object.keys(meaning.trail).length > 0 && html`<a href=${link("trail", { ...period, ...meaning.trail })}>See conversations</a>`}
        ${children}
      </div>
      ${open && !none && html`<${Values} ...${shape} heading=${overTime ? { day: "Day", week: "Week from", month: "Month" }[step] : "Name"} />`}
    </section>`;
}
