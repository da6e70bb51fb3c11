/** The receipt for an erasure. */
import { labelOf, momentOf } from "../shared/format.js";
import { Avatar, html, Icon, useEffect, useRef } from "../shared/ui.js";

export function saveJson(name, value) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value, null, 2)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

const Table = ({ rows }) => html`
  <dl class="card">${rows.map(([label, value]) => html`<div class="row entry"><dt class="grow">${label}</dt><dd>${value}</dd></div>`)}</dl>`;

export function Receipt({ receipt }) {
  const heading = useRef();
  useEffect(() => heading.current.focus(), []);
  const removed = Object.entries(receipt.removed).filter(([, count]) => count);
  const times = [
    ["Receipt", receipt.id],
    ["Asked", momentOf(receipt.asked_at)],
    ["Erased from the database", momentOf(receipt.erased_at)],
    ["Cleared from its files", receipt.done_at ? momentOf(receipt.done_at) : "Queued"],
  ];
  return html`
    <header class="stack">
      <${Avatar} icon="check" tone="good" />
      <h1 ref=${heading} tabindex="-1">Erased. Here is your receipt.</h1>
      <p class="quiet">It holds nothing personal. Save it now: it is shown only once.</p>
      <p><button class="button" onClick=${() => saveJson("erasure-receipt.json", receipt)}><${Icon} name="download" />Download the receipt</button></p>
    </header>
    <${Table} rows=${times} />
    ${removed.length > 0 && html`<section><h2 class="eyebrow">What was removed</h2><${Table} rows=${removed.map(([what, count]) => [labelOf(what), count])} /></section>`}
    <section>
      <h2 class="eyebrow">What remains</h2>
      <ul class="card">${receipt.remains.map((text) => html`<li class="entry">${text}</li>`)}</ul>
    </section>`;
}
