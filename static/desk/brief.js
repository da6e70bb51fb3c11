/** The brief, each line of which opens what it rests on. */
import { momentOf } from "../shared/format.js";
import { Transcript } from "../shared/transcript.js";
import { html, Icon, Loading, Modal, Pending, useLoaded, useState } from "../shared/ui.js";
import { api } from "./feeds.js";

/** Dates and counts, which close a line in brackets, step back so that the eye finds the matter first. */
function withAside(text) {
  const [matter, aside] = text.split(/ (?=\([^()]*\)$)/);
  return html`${matter}${aside && html` <small>${aside}</small>`}`;
}

function Source({ feed, line, view, onClose }) {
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

export function Brief({ feed, view }) {
  const [opened, setOpened] = useState(null);
  return html`
    <section class="brief" aria-label="Brief">
      ${!feed.brief && html`<${Loading} />`}
      ${feed.brief?.sections.map(({ title, lines }) => html`<div key=${title}>
        <h2 class="eyebrow">${title}</h2>
        <ul>
          ${lines.map((line) => html`<li>
            <button class="line ${line.tone}" aria-haspopup="dialog" title="Show the source" onClick=${() => setOpened(line)}>
              ${line.tone !== "plain" && html`<${Icon} name=${line.tone === "good" ? "shield" : "alert"} />`}
              <span class="grow">${withAside(line.text)}</span><${Icon} name="forward" />
            </button>
          </li>`)}
        </ul>
      </div>`)}
      ${opened && html`<${Source} feed=${feed} line=${opened} view=${view} onClose=${() => setOpened(null)} />`}
    </section>`;
}
