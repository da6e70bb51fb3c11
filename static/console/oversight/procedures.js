/** Procedures in the trail and in the insights. */
import { link, may, useApi } from "../api.js";
import { Badge, Loaded, Section } from "../parts.js";
import { labelOf } from "../../shared/format.js";
import { Table } from "../../shared/parts.js";
import { html } from "../../shared/ui.js";
import { number } from "./parts.js";

/** Each has its name, its tone, and the words before the place where it stopped. */
const OUTCOMES = {
  confirmed: ["Confirmed", "good"],
  ended: ["Ended with no action", ""],
  refused: ["Refused", "warn", "By"],
  handed_over: ["Handed over", "info"],
  failed: ["Failed", "bad", "Because"],
  dropped: ["Dropped out", "warn", "At"],
  going_on: ["Going on", ""],
  waiting: ["Not answered", "", "At"],
};
const STOPS_SHOWN = 5;

const Outcome = ({ of, at }) => html`
  <${Badge} tone=${OUTCOMES[of][1]}>${OUTCOMES[of][0]}<//>
  ${at && html` <span><span class="quiet">${OUTCOMES[of][2].toLowerCase()}</span> ${of === "refused" ? html`<code>${at}</code>` : at}</span>`}`;

export function Runs({ runs }) {
  const columns = [
    { title: "Slot", header: true, cell: ({ label }) => label },
    { title: "Value", cell: ({ value }) => value },
    { title: "Where it came from", cell: ({ origin, message, conversation }) => (message ? html`<a href=${link("trail", conversation, { at: message })} onClick=${() => showMessage(message)}>${labelOf(origin)}</a>` : labelOf(origin)) },
  ];
  return html`
    <${Section} title="Procedures">
      ${runs.map(({ id, procedure, status, stopped_at, slots }) => html`
        <div key=${id} class="effect run stack">
          <p class="row wrap"><strong>${labelOf(procedure)}</strong><${Outcome} of=${status} at=${stopped_at} /></p>
          ${slots.length > 0 && html`<${Table} label="Slots of ${labelOf(procedure)}" columns=${columns} rows=${slots} />`}
        </div>`)}
    <//>`;
}

export function showMessage(id) {
  const turn = document.getElementById(id);
  turn?.scrollIntoView({ block: "center" });
  turn?.focus({ preventScroll: true });
}

function Stops({ stops }) {
  const list = (some) => html`<ul class="stops">${some.map(({ outcome, at, count }) => html`<li><b>${number(count)}</b><span><${Outcome} of=${outcome} at=${at} /></span></li>`)}</ul>`;
  return html`${list(stops.slice(0, STOPS_SHOWN))}${stops.length > STOPS_SHOWN && html`<details><summary>${stops.length - STOPS_SHOWN} more</summary>${list(stops.slice(STOPS_SHOWN))}</details>`}`;
}

export function Funnels({ me, period }) {
  const funnels = useApi("insights/procedures", period);
  const name = ({ procedure }) => (may(me, "admin") ? html`<a href=${link("procedures", "edit", procedure)}>${labelOf(procedure)}</a>` : labelOf(procedure));
  const counts = ({ outcomes }) => Object.keys(outcomes).map((outcome) => ({ title: outcome === "ended" ? "Ended" : OUTCOMES[outcome][0], number: true, cell: (row) => number(row.outcomes[outcome]) }));
  const named = { title: "Procedure", header: true, cell: name };
  return html`
    <${Section} title="Procedures" text="How those that began in this period ended. A customer has dropped out if they called it off or left a question unanswered, and their conversation is over.">
      <${Loaded} of=${funnels}>
        ${(rows) => html`
          <div class="scroll" role="group" aria-label="How procedures ended" tabindex="0">
            <${Table} label="Procedures" rows=${rows} empty=${{ title: "No procedure began in this period" }}
              columns=${[named, { title: "Began", number: true, cell: ({ began }) => number(began) }, ...rows.slice(0, 1).flatMap(counts)]} />
          </div>
          ${rows.some(({ stops }) => stops.length) &&
          html`<${Table} label="Where procedures stop" rows=${rows.filter(({ stops }) => stops.length)} columns=${[named, { title: "Where they stop", cell: ({ stops }) => html`<${Stops} stops=${stops} />` }]} />`}`}
      <//>
    <//>`;
}
