/** The supervisor's view: the queues, the longest wait, each rep's load, and incidents. */
import { elapsed } from "../shared/format.js";
import { Stat, Table, toast } from "../shared/parts.js";
import { html, Icon, Loading, useNow, useState } from "../shared/ui.js";
import { Declare, Incidents } from "./incidents.js";
import { Badges, isWaiting, Wait } from "./queue.js";
import { Face } from "./rail.js";
import { Transfer } from "./transfer.js";
import { channelOf, nameOf, PRESENCES } from "./words.js";

/** A table under its heading. Without rows, it says so in a line. */
const Listing = ({ label, rows, columns }) => html`
  <section><h2>${label}</h2>
    ${rows.length === 0
      ? html`<p class="quiet">There are none.</p>`
      : html`<div class="card scroll" role="group" aria-label=${label} tabindex="0"><${Table} label=${label} rows=${rows} columns=${columns} /></div>`}
  </section>`;

function LongestWait({ entries }) {
  const now = useNow();
  return entries.length ? elapsed(Math.min(...entries.map(({ since }) => new Date(since))), now) : "–";
}

function Board({ queue, snapshot }) {
  const [moving, setMoving] = useState(null);
  const waiting = queue.filter((entry) => isWaiting(entry) && entry.live);
  const left = queue.filter((entry) => isWaiting(entry) && !entry.live);
  const available = snapshot.reps.filter((rep) => rep.presence === "available");
  const moved = queue.find((entry) => entry.conversation === moving);
  const within = (entries, team) => entries.filter((entry) => entry.team === team.id);
  const teamColumns = [
    { title: "Team", header: true, cell: (team) => team.label },
    { title: "Waiting", number: true, cell: (team) => within(waiting, team).length },
    { title: "Longest", number: true, cell: (team) => html`<${LongestWait} entries=${within(waiting, team)} />` },
    { title: "Messages", number: true, cell: (team) => within(left, team).length },
    { title: "Available", number: true, cell: (team) => available.filter((rep) => rep.teams.includes(team.id)).length },
  ];
  const repColumns = [
    { title: "Name", header: true, cell: (rep) => html`<span class="row">
      <${Face} rep=${rep} /><span>${rep.name}<br /><span class="quiet">${rep.teams.map((team) => snapshot.teams[team]).join(", ")}</span></span>
    </span>` },
    { title: "Presence", cell: (rep) => (rep.in_a_call ? "In a call" : PRESENCES[rep.presence][0]) },
    { title: "Load", cell: (rep) => html`<span class="row load">
      <progress class="meter ${rep.load >= rep.capacity ? "warn" : ""}" value=${rep.load} max=${rep.capacity} aria-hidden="true" />${rep.load} of ${rep.capacity}
    </span>` },
  ];
  const entryColumns = [
    { title: "Customer", header: true, cell: (entry) => html`<a href="#${entry.id}">${nameOf(entry)}</a><br /><span class="quiet">${channelOf(entry.channel)[1]}</span>` },
    { title: "Needs", cell: (entry) => html`<span class="need">${entry.need}</span>` },
    { title: "Where", cell: (entry) => html`<span class="row wrap badges">
      ${isWaiting(entry) && html`<span class="badge info">Waiting</span>`}<${Badges} entry=${{ ...entry, mine: false }} snapshot=${snapshot} />
    </span>` },
    { title: "Open for", number: true, cell: (entry) => html`<${Wait} since=${entry.since} owed=${isWaiting(entry) && entry.live} />` },
    { actions: true, cell: (entry) => html`<button class="button small" aria-label="Reassign ${nameOf(entry)}" onClick=${() => setMoving(entry.id)}>Reassign</button>` },
  ];
  return html`
    <div class="sheet">
      <${Incidents} incidents=${snapshot.incidents} />
      <div class="stats">
        <${Stat} label="Waiting now" value=${waiting.length} note="and ${left.length} left as messages" />
        <${Stat} label="Longest wait" value=${html`<${LongestWait} entries=${waiting} />`} note="of those waiting now" />
        <${Stat} label="With a rep" value=${queue.length - waiting.length - left.length} note="here or in a helpdesk" />
        <${Stat} label="Reps available" value=${available.length} tone=${available.length ? "" : "bad"}
          note="with room for ${available.reduce((sum, rep) => sum + Math.max(0, rep.capacity - rep.load), 0)} more" />
      </div>
      <div class="halves">
        <${Listing} label="Queues" rows=${Object.entries(snapshot.teams).map(([id, label]) => ({ id, label }))} columns=${teamColumns} />
        <${Listing} label="Reps" rows=${snapshot.reps.toSorted((one, other) => (one.presence === "offline") - (other.presence === "offline"))} columns=${repColumns} />
      </div>
      <${Listing} label="Open conversations" rows=${queue.map((entry) => ({ ...entry, id: entry.conversation }))} columns=${entryColumns} />
      ${moved && html`<${Transfer} entry=${moved} snapshot=${snapshot} onDone=${toast} onClose=${() => setMoving(null)} />`}
    </div>`;
}

export function Team({ queue, snapshot }) {
  const [declaring, setDeclaring] = useState(false);
  return html`
    <main class="work">
      <header class="row">
        <h1 class="grow">Team</h1>
        <button class="button" onClick=${() => setDeclaring(true)}><${Icon} name="bolt" />Declare an incident</button>
      </header>
      ${queue && snapshot ? html`<${Board} queue=${queue} snapshot=${snapshot} />` : html`<${Loading} />`}
      ${declaring && html`<${Declare} onClose=${() => setDeclaring(false)} />`}
    </main>`;
}
