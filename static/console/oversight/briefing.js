/** What to know of a customer and their account before a call. */
import { api, link, may, useApi } from "../api.js";
import { Badge, Button, Details, Loaded, Notice, Page, Section, useDialog } from "../parts.js";
import { dayOf, labelOf, momentOf } from "../../shared/format.js";
import { Field, FormModal } from "../../shared/forms.js";
import { Table } from "../../shared/parts.js";
import { Confirm, html, useLoaded } from "../../shared/ui.js";
import { ActionStatus } from "./conversation.js";
import { ReadDocument } from "./document.js";
import { Merge, Pairs, Unmerge } from "./duplicates.js";
import { counted, CustomerLink, dateOf, PrintButton } from "./parts.js";
import { CustomerPicker } from "./search.js";
import { authorOf, WaitingWrites } from "./writes.js";

const STEPS = { suggested: "Advised", planned: "Means to try", attempted: "Done", failed: "Did not help", worked: "Worked" };
const SEEN = { list: "In a list", profile: "Their profile", conversation: "A conversation", file: "A file", fact: "A fact", export: "An export" };
const LOOKS = [
  { title: "Who", cell: (look) => look.staff_name },
  { title: "Saw", cell: (look) => SEEN[look.kind] },
  { title: "When", cell: (look) => momentOf(look.at) },
];

export function RecordLine({ record: { item, items, plan, status, total, currency, delivery_date, date, refunds } }) {
  const what = item ?? plan ?? items.map(({ name }) => name).join(", ");
  const day = delivery_date ? `delivery ${dateOf(delivery_date)}` : date && dateOf(date);
  return [what, status, total && `${total} ${currency ?? ""}`.trim(), day, refunds && counted(refunds, "refund")].filter(Boolean).join(" · ");
}

const Lines = ({ title, of, children }) => of.length > 0 && html`<${Section} title=${title}><ul class="lines">${of.map((one) => html`<li>${children(one)}</li>`)}</ul><//>`;

function Records({ id }) {
  const { value = [], error } = useApi(`customers/${id}/records`);
  if (error) return html`<${Section} title="Records"><${Notice} tone="warn">${error.message}<//><//>`;
  return html`<${Lines} title="Records" of=${value}>${(record) => html`${labelOf(record.kind)} ${record.id}<p class="quiet"><${RecordLine} record=${record} /></p>`}<//>`;
}

function Issue({ issue }) {
  const contacts = new Set(issue.mentions.map((mention) => mention.conversation)).size;
  return html`
    <p>“${issue.title}” ${contacts > 1 && html`<${Badge} tone=${contacts > 2 ? "warn" : ""}>${contacts} contacts<//>`}</p>
    <p class="quiet">Open since ${dayOf(issue.opened_at)}</p>
    ${issue.steps.map((step) => html`<p class="quiet"><b>${STEPS[step.status]}:</b> ${step.words ?? step.advice}</p>`)}`;
}

function Known({ brief, supervises }) {
  const { card, facts, issues, promises, disputes, actions, playbooks, decisions, teammates, lately } = brief;
  const traced = (id, text) => (supervises && id ? html`<a href=${link("trail", id)}>${text}</a>` : text);
  return html`
    <div class="columns">
      <div class="stack column">
        <${Lines} title="Open problems" of=${issues}>${(issue) => html`<${Issue} issue=${issue} />`}<//>
        <${Lines} title="Promised to them" of=${promises}>
          ${(one) => html`“${one.text}” ${one.overdue && html`<${Badge} tone="bad">Overdue<//>`}<p class="quiet">${one.owed_by}${one.due && `, due ${dateOf(one.due)}`}</p>`}
        <//>
        <${Lines} title="They dispute" of=${disputes}>${(one) => html`“${one.claim}”<p class="quiet">${one.record} has ${one.on_record}</p>`}<//>
        <${Lines} title="Actions" of=${actions}>
          ${(one) => html`${traced(one.conversation, `${labelOf(one.instruction.action)} ${one.instruction.record ?? ""}`)} <${ActionStatus} of=${one} /><p class="quiet">${dayOf(one.at)}</p>`}
        <//>
        <${Lines} title="Lately" of=${lately}>
          ${(one) => html`${traced(one.conversation, one.title)} <span class="quiet">${dayOf(one.at)}</span>${one.lines.slice(0, 3).map((line) => html`<p class="quiet">${line}</p>`)}`}
        <//>
        ${card.memory_on && !issues.length && !lately.length && html`<${Section} title="Lately"><p class="quiet">They have not been in touch.</p><//>`}
      </div>
      <div class="stack column">
        <${Lines} title="Known" of=${facts}>
          ${(fact) => html`
            ${labelOf(fact.label)}: <strong>${traced(fact.id, fact.value)}</strong> ${fact.stale && html`<${Badge} tone="warn">Ask if it still holds<//>`}
            <p class="quiet">From ${fact.author === "customer" && fact.shared && fact.owner !== card.id ? "a teammate" : authorOf(fact)}, ${dayOf(fact.confirmed_at ?? fact.since)}</p>`}
        <//>
        <${Records} id=${card.id} />
        <${Lines} title="Account rules" of=${playbooks}>${(one) => html`<b>${labelOf(one.topic)}:</b> ${one.text}`}<//>
        <${Lines} title="Decisions" of=${decisions}>${(one) => html`${one.text}<p class="quiet">${one.decided_by}, ${dayOf(one.at)}: ${one.reason}</p>`}<//>
        <${Lines} title="Others at ${card.account}" of=${teammates}>
          ${(one) => html`<${CustomerLink} ...${one} />${one.problems.map((title) => html`<p class="quiet">Open: “${title}”</p>`)}`}
        <//>
      </div>
    </div>`;
}

export function Briefing({ me, id }) {
  const supervises = may(me, "supervisor");
  const brief = useApi(`customers/${id}`);
  const care = useLoaded(async () => (supervises && brief.value ? api(`customers/${id}/care`) : null), [brief.value]);
  const [dialog, open] = useDialog();
  const card = brief.value?.card;
  const read = (close) => html`<${ReadDocument} customer=${card} onClose=${() => (close(), brief.reload())} />`;
  const merge = (close) => html`<${Merge} one=${id} then=${brief.reload} onClose=${close}><${CustomerPicker} name="other" label="The other record" /><//>`;
  const unmerge = (merged) => (close) => html`<${Unmerge} customer=${id} link=${merged.id} then=${brief.reload} onClose=${close} />`;
  const add = (close) => html`
    <${FormModal} title="Add an address" verb="Add" done="Added" onClose=${close} action=${(given) => api(`customers/${id}/addresses`, given).then(brief.reload)}>
      <${Field} label="Mail address or phone number" name="address" required hint="A code sent there will prove this customer." />
    <//>`;
  const remove = (one) => (close) => html`
    <${Confirm} title="Remove ${one.address.value}?" verb="Remove" onClose=${close} action=${() => api.delete(`customers/${id}/addresses/${one.id}`).then(brief.reload)}>
      <p>It stops proving this customer at once, and no sign-in or import brings it back.</p>
    <//>`;
  const actions = card && html`
    <${PrintButton} />
    ${supervises && html`
      <${Button} href=${link("trail", { customer: id })}>Conversations<//>
      <${Button} onClick=${() => open(add)}>Add an address<//>
      <${Button} onClick=${() => open(merge)}>Merge<//>
      ${card.memory_on && html`<${Button} icon="upload" onClick=${() => open(read)}>Read a document<//>`}`}`;
  const { waiting = [], duplicates = [], looks = [] } = care.value ?? {};
  return html`
    <${Page} title=${card?.name || "Customer"} back=${{ href: link("customers"), label: "Customers" }} actions=${actions}>
      <${Loaded} of=${brief}>
        ${({ merges }) => html`
          ${!card.memory_on && html`<${Notice} tone="warn">They have switched memory off, so nothing that was kept is shown.<//>`}
          ${!card.active && html`<${Notice} tone="warn">This customer is deactivated.<//>`}
          <${Section}>
            <${Details} pairs=${[
              ["Id", card.external_id],
              ...(card.account ? [["Account", card.account]] : []),
              ...card.addresses.map((one) => [one.address.value.includes("@") ? "Mail" : "Phone", html`
                ${one.address.value} ${one.proved_at && html`<${Badge} tone="good">Verified<//>`}
                ${supervises && html` <span class="screen"><${Button} look="small" icon="trash" aria-label="Remove ${one.address.value}" onClick=${() => open(remove(one))}>Remove<//></span>`}`]),
              ...merges.map((merged) => ["Merged", html`
                With <a href=${link("customers", merged.customers.find((other) => other !== id))}>another record</a>, by ${merged.decided_by}: ${merged.reason}
                ${supervises && html` <span class="screen"><${Button} look="small" icon="undo" onClick=${() => open(unmerge(merged))}>Undo<//></span>`}`]),
            ]} />
          <//>
          ${waiting.length > 0 && html`<${Section} title="Waiting for approval"><${WaitingWrites} writes=${waiting} then=${brief.reload} /><//>`}
          <${Known} brief=${brief.value} supervises=${supervises} />
          ${duplicates.length > 0 && html`<div class="screen"><${Section} title="May be the same person"><${Pairs} pairs=${duplicates} then=${brief.reload} /><//></div>`}
          ${looks.length > 0 && html`<details class="card section screen"><summary>Who looked at this customer</summary><${Table} label="Audit log" columns=${LOOKS} rows=${looks} /></details>`}`}
      <//>
      ${dialog}
    <//>`;
}
