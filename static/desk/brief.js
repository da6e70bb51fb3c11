/** The brief, each line of which opens what it rests on. */
import { momentOf } from "../shared/format.js";
import { Transcript } from "../shared/transcript.js";
import { html, Icon, Loading, Modal, Pending, useLoaded, useState } from "../shared/ui.js";
import { api } from "./feeds.js";
import { Awaited } from "./tasks.js";
import { Proof } from "./proof.js";

const TOP = ["person", "chat", "history"];

/** Dates and counts, which close a line in brackets, step back so that the eye finds the matter first. */
function withAside(text) {
  const [matter, aside] = text.split(/ (?=\([^()]*\)$)/);
  return html`${matter}${aside && html` <small>${aside}</small>`}`;
}

export function Source({ feed, line, view, onClose }) {
  const loaded = useLoaded(() => api(`${feed.path}/source?id=${encodeURIComponent(line.source)}`), [line.source, feed.brief]);
  const source = loaded.value;
  return html`
    <${Modal} title="Source" look="source" onClose=${onClose}>
      <div class="stack" tabindex="0">
        <blockquote>${line.text}</blockquote>
        ${source ? html`<h3>${source.title}${source.at && html`<span class="quiet"> · ${momentOf(source.at)}</span>`}</h3>` : html`<${Pending} of=${loaded} />`}
        ${source?.details.length > 0 && html`<dl>
          ${source.details.map(({ label, value, at }) => html`<div>
            <dt class="quiet">${label}</dt>
            <dd>${value}${at && html`<span class="quiet"> · ${momentOf(at)}</span>`}</dd>
          </div>`)}
        </dl>`}
      </div>
      ${source?.events.length > 0 && html`<${Transcript} events=${source.events} view=${view} marked=${source.highlight} label="The message in context" live="off" />`}
    <//>`;
}

function Line({ line, icon, feed, view }) {
  const [opened, setOpened] = useState(false);
  const sign = icon ?? { good: "shield", warning: "alert" }[line.tone];
  return html`<li>
    <button class="line ${line.tone}" aria-haspopup="dialog" title="Show the source" onClick=${() => setOpened(true)}>
      ${sign && html`<${Icon} name=${sign} />`}
      <span class="grow">${withAside(line.text)}${line.unconfirmed && !/confirmed/i.test(line.text) && html` <span class="badge">Unconfirmed</span>`}</span>
      <${Icon} name="forward" />
    </button>
    ${opened && html`<${Source} feed=${feed} line=${line} view=${view} onClose=${() => setOpened(false)} />`}
  </li>`;
}

/** The three lines that stay in sight: who it is, what they need, and what not to make them repeat. */
export const Top = ({ feed, view }) => html`
  <section class="card top" aria-label="In short">
    ${feed.brief ? html`<ul>${feed.brief.top.map((line, index) => html`<${Line} line=${line} icon=${TOP[index]} feed=${feed} view=${view} />`)}</ul>` : html`<${Loading} />`}
    ${!feed.state.entry.verified && feed.state.entry.status !== "closed" && html`<${Proof} feed=${feed} />`}
  </section>`;

export const Brief = ({ feed, view, matters }) => html`
  <section class="pane brief" aria-label="Brief">
    <${Awaited} feed=${feed} matters=${matters} />
    ${feed.brief?.sections.map(({ title, lines }) => html`<div key=${title}>
      <h2 class="eyebrow">${title}</h2>
      <ul>${lines.map((line) => html`<${Line} key=${`${line.source} ${line.text}`} line=${line} feed=${feed} view=${view} />`)}</ul>
    </div>`)}
  </section>`;
