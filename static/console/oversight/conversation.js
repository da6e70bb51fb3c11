/** One conversation, with what each message wrote or started, and what each reply rests on. */
import { link, useApi } from "../api.js";
import { Badge, Button, Details, Loaded, Page, Section, useDialog } from "../parts.js";
import { duration, labelOf, momentOf, timeOf } from "../../shared/format.js";
import { classes, html, Modal, useEffect } from "../../shared/ui.js";
import { ModelWork } from "./llm-trace.js";
import { CHANNELS, counted, CustomerLink, Ending, number } from "./parts.js";
import { Runs, showMessage } from "./procedures.js";
import { Teach } from "./teach.js";

const MISSES = {
  "fallback:no_answer": "No article or taught answer covered this",
  "fallback:choices": "No article was sure enough, so the nearest were offered",
  "fallback:unclear": "The message was not understood",
  "fallback:fault": "The turn failed. See the server's log.",
};
const MILESTONES = {
  verified: () => "Identity verified",
  signed_out: () => "No longer verified",
  queued: () => "Joined the queue",
  rep_joined: (name) => `${name} joined`,
  rep_left: (name) => `${name} left`,
  handed_back: (name) => `${name} handed back to the assistant`,
  ended: () => "Ended",
};
const STATUS = {
  proposed: ["Not confirmed", ""],
  with_staff: ["Waiting for staff", "warn"],
  awaiting_approval: ["Waiting for approval", "warn"],
  queued: ["Queued", "info"],
  attempted: ["Sent, with no answer yet", "warn"],
  held: ["Held after a restore", "warn"],
  completed: ["Completed", "good"],
  refused: ["Refused by the system", "bad"],
  declined: ["Declined by staff", "bad"],
};

const HAVE_MORE = ["article", "record", "message"];

const speaker = (event) => ({ customer: "Customer", assistant: "Assistant", system: "Notice" })[event.author] ?? event.name;

export const ActionStatus = ({ of: { status } }) => html`<${Badge} tone=${STATUS[status][1]}>${STATUS[status][0]}<//>`;

function between(from, to) {
  const ms = new Date(to) - new Date(from);
  return ms < 1000 ? `${ms} ms` : duration(ms / 1000);
}

function Action({ action }) {
  const { instruction, approved_by, confirmed_at, reviewed_at, attempted_at, finished_at } = action;
  const pairs = [
    ["Read back", instruction.wording],
    ["Record", instruction.record],
    ["Only", instruction.plan.part.map(({ quantity, name, options }) => `${quantity} × ${name}${options ? ` (${options})` : ""}`).join(", ")],
    ...Object.entries(instruction.arguments ?? {}).map(([name, value]) => [labelOf(name), typeof value === "string" ? value : JSON.stringify(value)]),
    ["Date", instruction.date],
    ["Text", instruction.text],
    ["Result", action.detail],
    [action.status === "declined" ? "Declined by" : "Approved by", approved_by && approved_by + (confirmed_at && reviewed_at ? `, after ${between(confirmed_at, reviewed_at)}` : "")],
    ["Approval", !approved_by && attempted_at && "Not needed"],
    ["Took", attempted_at && finished_at && `${between(attempted_at, finished_at)}, in ${counted(action.attempts, "attempt")}`],
    ["Attempts", !finished_at && action.attempts],
    ["Key", attempted_at && html`<code>${instruction.key}</code>`],
  ];
  return html`
    <div class="effect stack">
      <p class="row wrap"><strong>${labelOf(instruction.action)}</strong><${ActionStatus} of=${action} /></p>
      <${Details} pairs=${pairs.filter(([, value]) => value)} />
    </div>`;
}

function Opened({ conversation, item, onClose }) {
  const source = useApi(`trail/conversations/${conversation}/source`, { id: item.id });
  const said = (event) => [speaker(event), event.id === item.id ? html`<strong>${event.text}</strong>` : event.text];
  return html`
    <${Modal} title=${source.value?.title ?? labelOf(item.kind)} onClose=${onClose}>
      <div class="stack source-text" tabindex="0">
        <${Loaded} of=${source}>${({ details, events }) => html`<${Details} pairs=${[...details.map(({ label, value }) => [label, value]), ...events.map(said)]} />`}<//>
      </div>
    <//>`;
}

function Source({ item, onOpen }) {
  if (item.kind === "fallback") return html`<li><${Badge} tone="warn">Miss<//>${MISSES[item.id]}</li>`;
  if (item.kind === "gone") return html`<li class="quiet"><${Badge}>Gone<//>Erased, expired or withdrawn since</li>`;
  let text = item.text;
  if (item.kind === "fact") text = html`<a href=${link("trail", item.id)}>${text}</a>`;
  if (HAVE_MORE.includes(item.kind)) text = html`<button type="button" class="opens" aria-haspopup="dialog" onClick=${() => onOpen(item)}>${text}</button>`;
  return html`<li><${Badge} tone=${item.remembered ? "good" : "info"}>${labelOf(item.kind)}<//><span class="grow">${text}</span></li>`;
}

const Items = ({ title, items, onOpen }) =>
  items.length > 0 && html`<p class="eyebrow">${title}</p><ul class="items">${items.map((item) => html`<${Source} item=${item} onOpen=${onOpen} />`)}</ul>`;

function Entry({ entry, marked, onOpen, onCorrect }) {
  const { event, sources, wrote, actions, calls, by_model, took_ms, repeats, correction } = entry;
  if (event.author === "system" && event.kind !== "message") return html`<li class="milestone">${MILESTONES[event.kind]?.(event.name) ?? labelOf(event.kind)}, ${timeOf(event.at)}</li>`;
  return html`
    <li id=${event.id} tabindex="-1" class=${classes({ turn: true, [event.author]: true, marked })}>
      <div class="said">
        <p class="byline"><b>${speaker(event)}</b> ${timeOf(event.at)}${took_ms !== null && ` · took ${number(took_ms)} ms`}</p>
        <p class="bubble">${event.kind === "file" && "File: "}${event.text || html`<i>Erased</i>`}</p>
      </div>
      <div class="behind">
        ${repeats && html`<p><${Badge} tone="warn">Memory already held this<//></p>`}
        <${Items} title="Wrote" items=${wrote} />
        ${actions.map((action) => html`<${Action} action=${action} />`)}
        <${Items} title="Sources" items=${sources} onOpen=${onOpen} />
        <${ModelWork} work=${by_model} showItem=${(item) => html`<${Source} item=${item} onOpen=${onOpen} />`} />
        ${calls.map((call) => html`<p class="quiet">${call.model}, ${call.purpose}: ${labelOf(call.outcome).toLowerCase()}, ${number(call.milliseconds)} ms${call.input_tokens !== null && `, ${number(call.input_tokens + call.output_tokens)} tokens`}</p>`)}
        ${correction && html`<p><${Badge} tone="good">Corrected by ${correction.staff_name}<//></p>`}
        ${onCorrect && html`<p class="correct"><${Button} look="small plain" icon="edit" onClick=${onCorrect}>Correct this answer<//></p>`}
      </div>
    </li>`;
}

export function Conversation({ id, marked }) {
  const told = useApi(`trail/conversations/${id}`);
  const [dialog, open] = useDialog();
  useEffect(() => showMessage(marked), [Boolean(told.value), marked]);
  const show = (item) => open((close) => html`<${Opened} conversation=${id} item=${item} onClose=${close} />`);
  function correcting({ event }) {
    const asked = told.value.entries.find((entry) => entry.event.id === event.reply_to)?.event.text;
    const teach = (close) => html`<${Teach} questions=${[asked.replace(/\s+/g, " ")]} conversation=${id} reply=${event.id} onTaught=${told.reload} onClose=${close} />`;
    return asked && event.text && (() => open(teach));
  }
  return html`
    <${Page} title="Conversation" back=${{ href: link("trail"), label: "Trail" }}>
      <${Loaded} of=${told}>
        ${({ about, agent, proof, handovers, rating, entries, other_actions, runs }) => html`
          <${Section}>
            <${Details} pairs=${[
              ["Customer", html`<${CustomerLink} id=${about.customer} name=${about.name} />${proof && `, verified by ${proof.replaceAll("_", " ")}`}`],
              ["Began", `${momentOf(about.at)} · ${CHANNELS[about.channel]} · agent “${agent}”`],
              ["Ending", html`<${Ending} of=${about} />`],
              ["Handed over for", handovers.map(labelOf).join(", ")],
              ["Rating", rating?.score && `${rating.score} of 5${rating.comment && `: “${rating.comment}”`}`],
            ].filter(([, value]) => value)} />
          <//>
          ${runs.length > 0 && html`<${Runs} runs=${runs} />`}
          <${Section}><ol class="turns">${entries.map((entry) => html`<${Entry} key=${entry.event.id} entry=${entry} marked=${entry.event.id === marked} onOpen=${show} onCorrect=${correcting(entry)} />`)}</ol><//>
          ${other_actions.length > 0 && html`<${Section} title="Other actions">${other_actions.map((action) => html`<${Action} action=${action} />`)}<//>`}`}
      <//>
      ${dialog}
    <//>`;
}
