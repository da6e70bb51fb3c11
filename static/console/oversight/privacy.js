/** Data subject requests, with their receipts. */
import { api, apiUrl, go, link, may, useApi } from "../api.js";
import { Badge, Button, Details, Loaded, Notice, Page, Section, useDialog } from "../parts.js";
import { dayOf, labelOf, momentOf } from "../../shared/format.js";
import { Field, Fields, FormModal } from "../../shared/forms.js";
import { Table, Tabs } from "../../shared/parts.js";
import { html } from "../../shared/ui.js";
import { Inventory } from "./inventory.js";
import { CustomerLink, dateOf, ActionButton, number, PrintButton } from "./parts.js";
import { CustomerPicker } from "./search.js";

const WISHES = { export: "A copy of their data", erase: "Erasure" };
const REFUSALS = { nothing_kept: "Nothing is kept about them", not_proved: "They did not prove who they are", withdrawn: "They withdrew it" };
const OUTCOMES = { exported: "Exported", erased: "Erased", ...REFUSALS };

const From = ({ request: { customer, name } }) => (customer ? html`<${CustomerLink} id=${customer} name=${name} />` : name ? html`${name} <${Badge}>Not matched<//>` : html`<span class="quiet">No longer kept</span>`);
const Due = ({ request }) => html`<span class="when">${dateOf(request.due_on)}</span> ${request.overdue && html`<${Badge} tone="bad">${request.outcome ? "Late" : "Overdue"}<//>`}`;

const COLUMNS = [
  { title: "Reference", cell: (request) => html`<a href=${link("privacy", request.id)}>${request.reference}</a>` },
  { title: "Asks for", cell: (request) => WISHES[request.kind] },
  { title: "From", cell: (request) => html`<${From} request=${request} />` },
  { title: "Due", cell: (request) => html`<${Due} request=${request} />` },
];
const CLOSED = [...COLUMNS, { title: "Outcome", cell: (request) => html`${OUTCOMES[request.outcome]}<p class="quiet">${dayOf(request.closed_at)}</p>` }];

const NewRequest = ({ me, onClose }) => html`
  <${FormModal} title="Log a request" verb="Log it" onClose=${onClose}
    action=${async ({ customer, due_on, ...given }) => go("privacy", (await api("privacy/requests", { ...given, customer: customer || null, due_on: due_on || null })).id)}>
    <${Fields}>
      <${Field} label="It asks for" name="kind" type="select" options=${Object.entries(WISHES)} />
      <${Field} label="Your reference" name="reference" maxlength="100" required hint="A file number. It outlasts an erasure, so no name." />
      <${Field} label="Received on" name="received_on" type="date" value=${me.today} max=${me.today} required />
      <${Field} label="Due on" name="due_on" type="date" hint="Left empty, a month after it was received." />
    <//>
    <${CustomerPicker} name="customer" textName="sender" label="From" hint="If no record is theirs, the name is kept until the request is closed." />
  <//>`;

function Requests() {
  return html`
    <${Loaded} of=${useApi("privacy/requests")}>
      ${({ open, closed }) => html`
        <${Section} title="Open"><${Table} label="Open requests" columns=${COLUMNS} rows=${open} empty=${{ icon: "mail", title: "No request is open", text: "Log one when a customer writes to ask for their data, or for its erasure." }} /><//>
        ${closed.length > 0 && html`<${Section} title="Closed"><${Table} label="Closed requests" columns=${CLOSED} rows=${closed} /><//>`}`}
    <//>`;
}

async function saveExport(request) {
  const response = await fetch(apiUrl(`privacy/requests/${request.id}/export`), { method: "POST" });
  if (!response.ok) throw new Error((await response.json()).detail);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: `${request.id}.json` }).click();
  URL.revokeObjectURL(href);
}

const counts = (rows) => Object.entries(rows).map(([what, count]) => [labelOf(what), number(count)]);

const Receipt = ({ receipt }) => html`
  <${Section} title="Receipt">
    <${Details} pairs=${[
      ["Number", html`<code>${receipt.id}</code>`],
      ["Extent", receipt.extent === "memory" ? "Their memory" : "Their memory and their profile"],
      ["Erased from the database", momentOf(receipt.erased_at)],
      ["Cleared from its files", receipt.done_at ? momentOf(receipt.done_at) : "Queued, for tonight at the latest"],
    ]} />
    <h3>What was removed</h3>
    <${Details} pairs=${counts(receipt.removed)} />
    <h3>What remains</h3>
    <ul class="points">${receipt.remains.map((text) => html`<li>${text}</li>`)}</ul>
  <//>`;

function Steps({ me, request, reload }) {
  const [dialog, open] = useDialog();
  const path = `privacy/requests/${request.id}`;
  const form = (title, verb, action, fields, look) => () =>
    open((close) => html`<${FormModal} title=${title} verb=${verb} look=${look} action=${(values) => action(values).then(reload)} onClose=${close}>${fields}<//>`);
  const proved = html`<${Field} type="checkbox" label="I have checked that the request comes from ${request.name}" required />`;
  const carryOut = {
    export: form("Export their data", "Export", () => saveExport(request), html`<p>You get one file to send them. No copy of it is kept here.</p>${proved}`),
    erase: form("Erase for good", "Erase", ({ card }) => api(`${path}/erasure`, { card }), html`
      <p>All memory of ${request.name}, and of every record merged with them, is erased. This cannot be undone.</p>
      ${request.unfinished.length > 0 && html`<p><strong>Still waiting: ${request.unfinished.join("; ")}.</strong> Each stays as a task at the desk, and the customer is no longer told of it. Finish it first if you can.</p>`}
      <${Field} type="checkbox" name="card" value=${true} label="Erase their name and addresses too" hint="An import can then no longer bring them back." />${proved}`, "danger"),
  };
  const match = form("Match to a customer", "Match", async ({ customer }) => {
    if (!customer) throw new Error("Choose one of the customers that are found.");
    await api.put(path, { customer });
  }, html`<${CustomerPicker} name="customer" label="Customer" start=${request.name} />`);
  const postpone = form("Change the due date", "Save", (values) => api.put(path, values), html`<${Field} label="Due on" name="due_on" type="date" value=${request.due_on} required hint="Tell the sender of a later date." />`);
  const close = form("Close without doing it", "Close the request", (values) => api(`${path}/closing`, values), html`<${Field} label="Why" name="outcome" type="select" options=${Object.entries(REFUSALS)} />`);
  return html`
    ${!may(me, "admin") && html`<${Notice} icon="lock">Only an admin can export or erase.<//>`}
    <div class="actions start">
      ${request.customer && may(me, "admin") && html`<${Button} look=${request.kind === "erase" ? "danger" : "primary"} onClick=${carryOut[request.kind]}>${labelOf(request.kind)} their data<//>`}
      <${Button} look=${request.customer ? "" : "primary"} onClick=${match}>${request.customer ? "Match to another customer" : "Match to a customer"}<//>
      <${Button} onClick=${postpone}>Change the due date<//>
      <${Button} onClick=${close}>Close without doing it<//>
    </div>
    ${dialog}`;
}

function Request({ me, id }) {
  const found = useApi(`privacy/requests/${id}`);
  return html`
    <${Page} title="Data subject request" text=${me.company} back=${{ href: link("privacy"), label: "Privacy" }} actions=${found.value?.outcome && html`<${PrintButton} />`}>
      <${Loaded} of=${found}>
        ${(request) => html`
          <${Section}>
            <${Details} pairs=${[
              ["Reference", request.reference],
              ["Asks for", WISHES[request.kind]],
              ["From", html`<${From} request=${request} />`],
              ["Received", `${dateOf(request.received_on)}, and logged by ${request.logged_by}`],
              ["Due", html`<${Due} request=${request} />`],
              ...(request.outcome ? [["Outcome", `${OUTCOMES[request.outcome]}. Closed by ${request.closed_by}, ${momentOf(request.closed_at)}.`]] : []),
            ]} />
            ${!request.outcome && html`<${Steps} me=${me} request=${request} reload=${found.reload} />`}
          <//>
          ${request.receipt && html`<${Receipt} receipt=${request.receipt} />`}
          ${request.digest && html`
            <${Section} title="Receipt" actions=${request.customer && may(me, "admin") && html`<${ActionButton} icon="download" action=${() => saveExport(request)} then=${found.reload}>Export again<//>`}>
              <${Details} pairs=${[["SHA-256 of the file", html`<code>${request.digest}</code>`]]} />
              <h3>What the file holds</h3>
              <${Details} pairs=${counts(request.exported)} />
            <//>`}`}
      <//>
    <//>`;
}

export default function Privacy({ me, path: [part] }) {
  const [dialog, open] = useDialog();
  if (part && part !== "record") return html`<${Request} key=${part} me=${me} id=${part} />`;
  const tabs = [
    { href: link("privacy"), label: "Requests", current: !part },
    { href: link("privacy", "record"), label: "What is kept", current: Boolean(part) },
  ];
  const log = html`<${Button} look="primary" icon="plus" onClick=${() => open((close) => html`<${NewRequest} me=${me} onClose=${close} />`)}>Log a request<//>`;
  return html`
    <${Page} title=${part ? "What is kept, why, and for how long" : "Privacy"} actions=${part ? html`<${PrintButton} />` : log}>
      <${Tabs} label="Privacy" tabs=${tabs} />
      <${part ? Inventory : Requests} />
      ${dialog}
    <//>`;
}
