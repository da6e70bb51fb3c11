/** What was said in a test, and beside it what that drew on and did. */
import { ModelWork } from "../oversight/llm-trace.js";
import { labelOf } from "../../shared/format.js";
import { classes, html } from "../../shared/ui.js";
import { Badge } from "../parts.js";

const NAMES = { customer: "Customer", assistant: "Assistant", rep: "Rep" };
const GROUPS = { write: ["good", "Wrote"], gone: ["", "Dropped"] };

export function Message({ message }) {
  const author = message.from ?? message.author;
  return html`
    <div class=${classes({ message: true, mine: author === "customer", own: author === "customer" })}>
      <span class=${author === "rep" ? "byline" : "unseen"}>${NAMES[author] ?? labelOf(author)}</span>
      <p class="bubble" dir="auto">${message.text}</p>
    </div>`;
}

const Note = ({ tone, verb, kind, text, status }) => html`
  <li><${Badge} tone=${tone}>${verb}<//> <span>${kind && html`<span class="quiet">${kind.replaceAll("_", " ")}:</span> `}${text}${status && html` <span class="quiet">(${status.replace(/^\w+/, (word) => word.replaceAll("_", " "))})</span>`}</span></li>`;

export function Moment({ moment: { messages, effects, withheld, faults, by_model: byModel = [] } }) {
  const sources = messages.flatMap((message) => message.sources).filter(({ kind, recalled }) => recalled || ["article", "taught_answer", "record", "playbook", "workaround", "incident"].includes(kind));
  return html`
    <div class="moment">
      <div class="stack">${messages.map((message) => html`<${Message} message=${message} />`)}</div>
      <ul class="notes">
        ${sources.map(({ kind, text, recalled }) => html`<${Note} tone=${recalled ? "info" : ""} verb=${recalled ? "Recalled" : "Used"} kind=${kind} text=${text} />`)}
        ${effects.map(({ group, kind, ...effect }) =>
          group === "action"
            ? html`<${Note} tone=${["procedure", "slot"].includes(kind) ? "info" : "warn"} verb=${labelOf(kind)} ...${effect} />`
            : html`<${Note} tone=${GROUPS[group][0]} verb=${GROUPS[group][1]} kind=${kind} ...${effect} />`,
        )}
        ${withheld.map((text) => html`<${Note} verb="Not sent" text=${text} />`)}
        ${byModel.map((work) => html`<li><${ModelWork} work=${work} /></li>`)}
        ${faults.map((text) => html`<${Note} tone="bad" verb="Refused" text=${text.replace(/^turn \d+( was refused)?: /, "")} />`)}
      </ul>
    </div>`;
}
