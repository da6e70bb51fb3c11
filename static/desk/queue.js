/** Who waits, and who is with whom. */
import { duration, elapsed, labelOf, momentOf } from "../shared/format.js";
import { toast } from "../shared/parts.js";
import { Avatar, classes, Empty, html, Icon, IconButton, Loading, useNow } from "../shared/ui.js";
import { api, pathOf } from "./feeds.js";
import { expectTyping } from "./keys.js";
import { setPresence } from "./rail.js";
import { channelOf, nameOf, PRESENCES } from "./words.js";

const LONG_WAIT_MS = 5 * 60_000;

export const isWaiting = ({ status }) => status === "waiting" || status === "offered";

export function grouped(queue, rep) {
  const offered = (entry) => entry.offered_to === rep.id;
  return {
    Offered: queue.filter(offered),
    Yours: queue.filter((entry) => entry.mine && !entry.snoozed_until),
    Waiting: queue.filter((entry) => isWaiting(entry) && !offered(entry) && entry.live),
    "Messages left": queue.filter((entry) => isWaiting(entry) && !offered(entry) && !entry.live),
    Snoozed: queue.filter((entry) => entry.mine && entry.snoozed_until),
    "With others": queue.filter((entry) => !isWaiting(entry) && !entry.mine),
  };
}

export const Back = ({ onClick }) => html`<span class="back"><${IconButton} icon="back" label="Back to the queue" onClick=${onClick} /></span>`;

export function Portrait({ entry }) {
  const [icon, label] = channelOf(entry.channel);
  return html`
    <span class="portrait">
      <${Avatar} name=${entry.name} tone=${entry.verified ? "good" : ""} />
      <span class="via" title=${label}><${Icon} name=${icon} /><span class="unseen">${label}: </span></span>
    </span>`;
}

/** With `me`, the team is left out where it is the rep's only one. */
export const Badges = ({ entry, snapshot, me }) => html`
  ${entry.reason === "sensitive" && html`<span class="badge bad">${labelOf(entry.matter ?? "sensitive")}</span>`}
  ${!entry.verified && html`<span class="badge warn">Not verified</span>`}
  ${entry.snoozed_until && html`<span class="badge info"><${Icon} name="clock" />Until ${momentOf(entry.snoozed_until)}</span>`}
  ${entry.callback && html`<span class="badge info">Callback</span>`}
  ${entry.ended && !entry.callback && !entry.outcome && html`<span class="badge">${entry.channel === "phone" ? "Hung up" : "Left"}</span>`}
  ${entry.gone_since && html`<span class="badge">Left the page</span>`}
  ${entry.language && entry.language !== "en" && html`<span class="badge">${entry.language.toUpperCase()}</span>`}
  ${Object.keys(snapshot?.teams ?? {}).length > 1 && String(me?.teams) !== entry.team && html`<span class="badge">${snapshot.teams[entry.team]}</span>`}
  ${!entry.mine && (entry.held_by || entry.outside) && html`<span class="badge"><${Icon} name="person" />${entry.held_by ?? entry.outside}</span>`}`;

/** With `owed`, a long time stands out. */
export function Wait({ since, owed }) {
  const now = useNow();
  return html`<time class=${classes({ wait: true, long: owed && now - new Date(since) > LONG_WAIT_MS })} datetime=${since}>${elapsed(since, now)}</time>`;
}

function Offer({ entry }) {
  const seconds = Math.max(0, Math.ceil((new Date(entry.offer_ends_at) - useNow()) / 1000));
  const answer = (verb) => api(`${pathOf(entry.conversation)}/${verb}`, {}).catch((error) => toast(error.message, "bad"));
  function accept() {
    location.hash = entry.conversation;
    expectTyping();
    answer("claim");
  }
  return html`
    <div class="row offer">
      <button class="button small primary" onClick=${accept}>Accept</button>
      <button class="button small plain" onClick=${() => answer("decline")}>Pass</button>
      <span class="grow wait">${duration(seconds)} left</span>
    </div>`;
}

function Entry({ entry, snapshot, me, current, offered, draft }) {
  const last = entry.mine && entry.last;
  return html`
    <li class=${classes({ offered })}>
      <a class=${classes({ entry: true, unread: entry.unread })} href="#${entry.conversation}" aria-current=${current ? "true" : null}>
        <${Portrait} entry=${entry} />
        <span class="row">
          <strong class="grow clip">${nameOf(entry)}</strong>
          <${Wait} since=${last ? last.at : entry.since} owed=${last ? last.author === "customer" && !entry.ended : isWaiting(entry) && entry.live} />
        </span>
        <span class="row gist">
          <span class="need grow">
            ${draft && !current ? html`<em>Draft:</em> ${draft}` : last ? `${last.author === "rep" ? "↩ " : ""}${last.text}` : entry.need}
          </span>
          ${entry.unread > 0 && html`<span class="count">${entry.unread}<span class="unseen"> unread</span></span>`}
        </span>
        <span class="row wrap badges"><${Badges} entry=${entry} snapshot=${snapshot} me=${me} /></span>
      </a>
      ${offered && html`<${Offer} entry=${entry} />`}
    </li>`;
}

function moveFocus(event) {
  const step = !event.altKey && { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const entries = [...event.currentTarget.querySelectorAll(".entry")];
  entries[entries.indexOf(event.target) + step]?.focus();
}

export const Queue = ({ shift: { queue, snapshot, dropped }, groups, me, selected, feeds, onSearch }) => html`
  <aside class="side" aria-label="Inbox">
    <header><button class="row finder" onClick=${onSearch}><${Icon} name="search" /><span class="grow">Search</span><kbd aria-hidden="true">/</kbd></button></header>
    ${dropped && html`<p class="notice warn" role="status"><${Icon} name="clock" />Reconnecting…</p>`}
    ${me && me.presence !== "available" && html`<p class="notice">
      <i class="dot" data-presence=${me.presence} /><span class="grow">${PRESENCES[me.presence][0]}</span>
      <button class="button small" onClick=${() => setPresence("available")}>Go available</button>
    </p>`}
    ${snapshot?.incidents.map(({ id, title, message }) => html`<p key=${id} class="notice bad"><${Icon} name="bolt" /><span class="grow"><b>Incident:</b> ${title}${message && html`<br />${message}`}</span></p>`)}
    <nav aria-label="Queue" tabindex="-1" onKeyDown=${moveFocus}>
      ${!queue && html`<${Loading} />`}
      ${queue?.length === 0 && html`<${Empty} icon="check" title="Nobody is waiting" text="People who need a rep appear here at once." />`}
      ${Object.entries(groups).map(([title, entries]) => entries.length > 0 && html`<section key=${title} aria-label=${title}>
        <h2 class="eyebrow">${title} · ${entries.length}${title === "Yours" && me && ` of ${me.capacity}`}</h2>
        <ul>
          ${entries.map((entry) => html`<${Entry} key=${entry.conversation} entry=${entry} snapshot=${snapshot} me=${me} offered=${title === "Offered"}
            current=${entry.conversation === selected} draft=${feeds.get(entry.conversation)?.drafts.reply} />`)}
        </ul>
      </section>`)}
    </nav>
    <p class="unseen" role="status">
      ${groups.Waiting.length} waiting. ${groups.Offered.map((entry) => `${nameOf(entry)} is offered to you. `)}
      ${groups.Yours.map((entry) => entry.unread > 0 && entry.conversation !== selected && `${entry.unread} unread from ${nameOf(entry)}. `)}
    </p>
  </aside>`;
