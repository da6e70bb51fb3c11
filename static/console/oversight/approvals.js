/** What waits for approval, and the random sample of writes. */
import { api, go, link, useApi } from "../api.js";
import { Badge, Button, Loaded, Notice, Page, Section, useDialog } from "../parts.js";
import { momentOf } from "../../shared/format.js";
import { Field, FormModal } from "../../shared/forms.js";
import { Table, Tabs } from "../../shared/parts.js";
import { Empty, html, useEffect, useLoaded, useState } from "../../shared/ui.js";
import { RecordLine } from "./briefing.js";
import { ActionStatus } from "./conversation.js";
import { CustomerLink, ActionButton, number, PeriodPicker } from "./parts.js";
import { WaitingWrites, Write } from "./writes.js";

const oldest = (shown, all) => (all > shown.length ? ` These are the oldest ${shown.length} of ${number(all)}.` : "");

function OnRecord({ action }) {
  const { value, error } = useApi(`approvals/actions/${action.id}/record`);
  return html`<p class="quiet">On record: ${error?.message ?? (value ? html`<${RecordLine} record=${value} />` : value === null ? "nothing under that number" : "…")}</p>`;
}

function WaitingAction({ one: { action, summary, customer_name, said, why, rules, may_be_marked_done }, then }) {
  const decide = (approve) => () => api(`approvals/actions/${action.id}`, { approve, attempts: action.attempts });
  const question = (verb, look) => ({ title: `${verb} this?`, verb, look, cautious: true, text: `${summary}, for ${customer_name || "a customer without a name"}. This cannot be undone.` });
  return html`
    <li class="matter">
      <div class="grow stack">
        <div>
          <p class="row wrap"><strong>${summary}</strong>${why && html`<${ActionStatus} of=${action} />`}</p>
          <p class="quiet"><${CustomerLink} id=${action.customer} name=${customer_name} /> · ${momentOf(action.at)}</p>
          ${action.instruction.record && html`<${OnRecord} action=${action} />`}
        </div>
        ${said && html`<blockquote class="quote">“${said}” <a class="quiet" href=${link("trail", action.conversation)}>In context</a></blockquote>`}
        ${why && html`<${Notice} tone="warn">${why}<//>`}
        ${rules.map((rule) => html`<${Notice} tone="info" icon="book">Account rule: ${rule}<//>`)}
      </div>
      <div class="actions" role="group" aria-label=${summary}>
        <${ActionButton} look="small primary" confirm=${question("Approve", "primary")} action=${decide(true)} done="Your decision is saved. Its result is under Decided lately." then=${then}>Approve<//>
        ${may_be_marked_done && html`<${ActionButton} confirm=${{ ...question("Mark as done", "primary"), title: "Mark this as done?" }} action=${() => api(`approvals/actions/${action.id}/done`, {})} done="Marked as done" then=${then}>Mark as done<//>`}
        <${ActionButton} confirm=${question("Decline", "danger")} action=${decide(false)} done="Declined" then=${then}>Decline<//>
      </div>
    </li>`;
}

const LOOK_EVERY_MS = 3000;
const TOLD = { seen: ["Told in the conversation", "good"], sent: ["Told by mail or text", "good"], failed: ["Not told", "bad"], dismissed: ["Not told", "bad"] };

function Decided({ version }) {
  const decided = useLoaded(() => api("approvals/decided"), [version]);
  useEffect(() => {
    const timer = decided.value?.some(({ told }) => !TOLD[told]) && setTimeout(decided.reload, LOOK_EVERY_MS);
    return () => clearTimeout(timer);
  }, [decided.value]);
  const columns = [
    { title: "Action", cell: (one) => html`<b>${one.summary}</b><p class="quiet"><${CustomerLink} id=${one.action.customer} name=${one.customer_name} /> · decided by ${one.action.approved_by}</p>` },
    { title: "Result", cell: ({ action }) => html`<${ActionStatus} of=${action} />${action.detail && html`<p class="quiet">${action.detail}</p>`}` },
    { title: "Customer", cell: ({ told, why_not_told: why }) => html`<${Badge} tone=${TOLD[told]?.[1]}>${TOLD[told]?.[0] ?? "Not told yet"}<//>${why && html`<p class="quiet">${why}</p>`}` },
  ];
  return decided.value?.length > 0 && html`
    <${Section} title="Decided lately" text="A refusal by the system of record, and a message that could not be sent, also wait in the desk’s Follow-ups.">
      <${Table} label="Decided lately" columns=${columns} rows=${decided.value} />
    <//>`;
}

function Waiting() {
  const waiting = useApi("approvals");
  return html`
    <${Loaded} of=${waiting}>
      ${({ actions, writes, all_actions, all_writes }) => html`
        <${Section} title="Actions" text="The customer has said yes. Nothing is sent until you do.${oldest(actions, all_actions)}">
          ${actions.length
            ? html`<ul class="matters">${actions.map((one) => html`<${WaitingAction} key=${one.action.id} one=${one} then=${waiting.reload} />`)}</ul>`
            : html`<${Empty} icon="check" title="No action waits" text="The agents' set-up says which actions need approval." />`}
        <//>
        <${Decided} version=${actions} />
        <${Section} title="Writes to memory" text="None of these is used in a reply until it is approved.${oldest(writes, all_writes)}">
          ${writes.length
            ? html`<${WaitingWrites} writes=${writes} then=${waiting.reload} />`
            : html`<${Empty} icon="check" title="No write waits" text="The policy says which fields need approval." />`}
        <//>`}
    <//>`;
}

function Sample({ me, period }) {
  const sample = useApi("approvals/sample", period);
  const [dialog, open] = useDialog();
  const [goneOnAt, setGoneOnAt] = useState();
  const judge = (write, verdict) => api(`approvals/sample/${write.id}`, verdict);
  const wrong = (write) => (close) => html`
    <${FormModal} title="A wrong write" verb="Take it back" look="danger" done="Taken back" onClose=${close}
      action=${({ value }) => judge(write, { right: false, value: value.trim() || null }).then(sample.reload)}>
      <p>“${write.value}” is removed, and the value before it holds again. What the customer said stays.</p>
      <${Field} label="The right ${write.label}" name="value" maxlength="200" hint="Leave it empty if nothing should have been kept." />
    <//>`;
  function Drawn({ writes, size, reviewed, right }) {
    if (!writes.length) return html`<${Empty} icon="check" title=${reviewed ? "Every write of this period is reviewed" : "Nothing was learnt in this period"} />`;
    if (reviewed && reviewed % size === 0 && goneOnAt !== reviewed)
      return html`<${Empty} icon="check" tone="good" title="This sample is done" text="${right} of ${reviewed} were right."><${Button} onClick=${() => setGoneOnAt(reviewed)}>Draw ${size} more<//><//>`;
    return html`
      <ul class="matters">
        ${writes.map((write) => html`
          <${Write} key=${write.id} write=${write}>
            <${ActionButton} icon="check" action=${() => judge(write, { right: true })} then=${sample.reload}>Right<//>
            <${Button} look="small" icon="close" onClick=${() => open(wrong(write))}>Wrong<//>
          <//>`)}
      </ul>`;
  }
  const { value } = sample;
  return html`
    <div class="filters"><${PeriodPicker} today=${me.today} ...${period} onChange=${(chosen) => go("approvals", "sample", chosen)} /></div>
    <${Section} title="Did they say this, of themselves?" text="Drawn at random from what the assistant and other agents kept. Your verdicts make the write precision."
      actions=${value?.reviewed > 0 && html`<span class="badge" role="status">${value.right} of ${value.reviewed} right so far</span>`}>
      <${Loaded} of=${sample}>${Drawn}<//>
    <//>
    ${dialog}`;
}

export default function Approvals({ me, path: [tab], query: { first, last } }) {
  const tabs = [
    { href: link("approvals"), label: "Waiting", current: !tab },
    { href: link("approvals", "sample"), label: "Random sample", current: Boolean(tab) },
  ];
  return html`
    <${Page} title="Approvals">
      <${Tabs} label="Approvals" tabs=${tabs} />
      ${tab ? html`<${Sample} me=${me} period=${{ first, last }} />` : html`<${Waiting} />`}
    <//>`;
}
