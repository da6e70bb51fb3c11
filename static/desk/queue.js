/** Who waits, and who is with whom. */
import { elapsed } from "../shared/format.js";
import { Empty, html, Icon, Loading, useNow } from "../shared/ui.js";

const GROUPS = {
  Yours: (entry) => entry.mine,
  Waiting: (entry) => !entry.held_by,
  "With colleagues": (entry) => entry.held_by && !entry.mine,
};
const CHANNELS = { chat: ["chat", "Chat"], phone: ["phone", "Call"], email: ["mail", "Mail"] };

export const nameOf = ({ name, verified, channel }) => name || (verified ? "Customer" : channel === "phone" ? "Caller" : "Visitor");

export function Badges({ entry: { channel, verified, ended } }) {
  const [icon, label] = CHANNELS[channel] ?? ["spark", "Another agent"];
  return html`
    <span class="badge"><${Icon} name=${icon} />${label}${ended && " ended"}</span>
    <span class="badge ${verified ? "good" : "warn"}"><${Icon} name=${verified ? "shield" : "alert"} />${verified ? "Verified" : "Not verified"}</span>`;
}

const Wait = ({ since }) => html`<time class="quiet" datetime=${since}>${elapsed(since, useNow())}</time>`;

const Entry = ({ entry, current, onSelect }) => html`
  <li><button class="entry" aria-current=${current} onClick=${() => onSelect(entry.conversation)}>
    <span class="row"><strong class="grow clip">${nameOf(entry)}</strong><${Wait} since=${entry.since} /></span>
    <span class="need quiet">${entry.need}</span>
    <span class="row wrap badges">
      <${Badges} entry=${entry} />
      ${entry.reason === "sensitive" && html`<span class="badge bad">Sensitive</span>`}
      ${entry.held_by && !entry.mine && html`<span class="badge">${entry.held_by}</span>`}
    </span>
  </button></li>`;

function moveFocus(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const entries = [...event.currentTarget.querySelectorAll(".entry")];
  entries[entries.indexOf(event.target) + step]?.focus();
}

export const Queue = ({ queue, selected, onSelect }) => html`
  <nav aria-label="Queue" tabindex="-1" onKeyDown=${moveFocus}>
    ${!queue && html`<${Loading} />`}
    ${queue?.length === 0 && html`<${Empty} icon="check" title="Nobody is waiting" text="People who need a rep appear here at once." />`}
    ${Object.entries(GROUPS).map(([title, belongs]) => {
      const entries = queue?.filter(belongs) ?? [];
      return entries.length > 0 && html`<section key=${title} aria-label=${title}>
        <h2 class="eyebrow">${title} · ${entries.length}</h2>
        <ul>${entries.map((entry) => html`<${Entry} key=${entry.conversation} entry=${entry} current=${entry.conversation === selected} onSelect=${onSelect} />`)}</ul>
      </section>`;
    })}
  </nav>`;
