/** The console's view of helpdesks and other agents. */
import { api, link, may, useApi } from "../api.js";
import { Badge, Button, Copyable, Loaded, Notice, Page, Section, useDialog } from "../parts.js";
import { momentOf } from "../../shared/format.js";
import { Field, Fields, FormModal } from "../../shared/forms.js";
import { Table, toast } from "../../shared/parts.js";
import { Confirm, html, Modal } from "../../shared/ui.js";
import { staffRequest } from "../../shared/session.js";
import { standing } from "../../shared/helpdesk-status.js";

const KEEP = "Leave it empty to keep the one that is stored.";
const FROM_THERE = "Optional. With it, replies arrive at once; without it, they are fetched every few seconds to minutes.";

const KINDS = {
  chatwoot: {
    title: "Chatwoot",
    url: "https://app.chatwoot.com",
    fields: [
      { name: "account_id", label: "Account id", type: "number", min: 1, required: true },
      { name: "inbox_id", label: "Inbox id", type: "number", min: 1, required: true, hint: "An inbox of the API kind." },
    ],
    token: "Access token",
    signing: FROM_THERE,
  },
  zendesk: {
    title: "Zendesk",
    url: "https://example.zendesk.com",
    fields: [
      { name: "client_id", label: "OAuth client identifier", required: true, hint: "Of a confidential client." },
      { name: "group_id", label: "Group id", type: "number", min: 1, hint: "Optional." },
    ],
    token: "OAuth client secret",
    signing: FROM_THERE,
  },
  webhook: { title: "Webhook", url: "https://example.com/hooks/support", fields: [], signing: "Leave it empty to have one made." },
  a2a: { title: "AI agent (A2A)", url: "https://agent.example.com", fields: [], token: "Bearer token, if it needs one", minutes: 2 },
};

function Editor({ kind, helpdesk, onSaved, onClose }) {
  const { title, url, fields, token, signing, minutes = 1440 } = KINDS[kind];
  const known = helpdesk?.endpoint ?? {};
  async function save({ name = helpdesk.name, token = "", signing_secret = "", ...endpoint }) {
    const body = { endpoint: { ...known, ...endpoint, kind }, credentials: { token, signing_secret }, is_new: !helpdesk, was: helpdesk?.endpoint };
    onSaved(await api.put(`helpdesks/${encodeURIComponent(name)}`, body));
  }
  return html`
    <${FormModal} title=${helpdesk ? `Change ${helpdesk.label}` : `Connect: ${title}`} action=${save} onClose=${onClose} done="Saved">
      <${Fields}>
        ${!helpdesk && html`<${Field} name="name" label="Name" value=${kind === "a2a" ? "agent" : kind} required hint="What a team's “send to” names." />`}
        <${Field} name="label" label="Shown as" value=${known.label} maxlength="60" hint=${kind === "a2a" ? "Customers see it, with “(AI)”." : "Customers see it when a reply has no author."} />
      <//>
      <${Field} name="url" label="Address" type="url" value=${known.url} placeholder=${url} required />
      ${fields.length > 0 && html`<${Fields}>${fields.map((field) => html`<${Field} ...${field} value=${known[field.name]} />`)}<//>`}
      ${token && html`<${Field} name="token" label=${token} type="password" autocomplete="new-password" hint=${helpdesk?.has_token && KEEP} />`}
      ${signing && html`<${Field} name="signing_secret" label="Webhook signing secret" type="password" autocomplete="new-password" hint=${helpdesk?.has_signing_secret ? KEEP : signing} />`}
      <${Field} name="answer_minutes" label="Minutes to wait for an answer" type="number" min="1" required value=${known.answer_minutes ?? minutes} hint="Then the conversation comes to the desk." />
    <//>`;
}

const Secret = ({ secret, onClose }) => html`
  <${Modal} title="The signing secret" onClose=${onClose}>
    <div class="stack">
      <p>Your endpoint checks our requests with it, and signs its own. It is not shown again.</p>
      <${Copyable} label="Signing secret" text=${secret} />
    </div>
  <//>`;

function Helpdesk({ helpdesk, admin, onEdit, onRemove }) {
  const { label, name, endpoint, teams, callback } = helpdesk;
  const check = () => api(`helpdesks/${name}/check`, {}).then(toast, (error) => toast(error.message, "bad"));
  const actions = html`<${Button} onClick=${check}>Test<//><${Button} onClick=${onEdit}>Change<//><${Button} onClick=${onRemove}>Remove<//>`;
  return html`
    <${Section} title=${label} text="${KINDS[endpoint.kind].title} at ${endpoint.url}" actions=${admin && actions}>
      <div class="stack">
        ${helpdesk.switched_off && html`<${Notice} tone="bad">Its endpoint said that it is gone, so nothing is sent. Save it again to switch it on.<//>`}
        ${teams.length
          ? html`<p class="row wrap">Takes the handovers of ${teams.map((team) => html`<${Badge} tone="good">${team}<//>`)}</p>`
          : html`<${Notice} tone="warn">No team sends to it yet. Under <a href=${link("teams")}>Teams</a>, set a team to send to <code>${name}</code>.<//>`}
        ${endpoint.kind !== "a2a" && html`<p class="quiet">It tells us of replies at this address:</p><${Copyable} label="Address for ${label}" text=${callback} />`}
      </div>
    <//>`;
}

export default function Helpdesks({ me }) {
  const overview = useApi("helpdesks");
  const [dialog, open] = useDialog();
  const admin = may(me, "admin");
  function saved({ signing_secret: secret }) {
    overview.reload();
    if (secret) open((close) => html`<${Secret} secret=${secret} onClose=${close} />`);
  }
  const edit = (kind, helpdesk) => open((close) => html`<${Editor} kind=${kind} helpdesk=${helpdesk} onSaved=${saved} onClose=${close} />`);
  const remove = ({ name, label }) =>
    open((close) => html`
      <${Confirm} title="Remove ${label}?" verb="Remove" action=${() => api.delete(`helpdesks/${name}`).then(overview.reload)} onClose=${close}>
        <p>Its credentials are deleted, and conversations that are still there come to the desk.</p>
      <//>`);
  const retry = ({ id }) =>
    staffRequest(`/desk/api/deliveries/${id}/retry`, {}).then(() => toast("Trying again"), (error) => toast(error.message, "bad")).then(overview.reload);
  const columns = [
    { title: "What happened", cell: (delivery) => html`<strong>${standing(delivery).title}</strong> ${standing(delivery).detail}` },
    { title: "Handed over", cell: ({ at, conversation }) => html`<a class="when" href="/desk#${conversation}">${momentOf(at)}</a>` },
    { actions: true, cell: (delivery) => delivery.can_retry && html`<${Button} look="small" onClick=${() => retry(delivery)}>Try now<//>` },
  ];
  return html`
    <${Page} title="Helpdesks" text="A team's handovers can go to your own helpdesk, or to another AI agent. Replies come back to the customer.">
      <${Loaded} of=${overview}>
        ${({ helpdesks, troubled }) => html`
          ${troubled.length > 0 && html`<${Section} title="Not getting through"><${Table} label="Deliveries in trouble" columns=${columns} rows=${troubled} /><//>`}
          ${helpdesks.map((one) => html`<${Helpdesk} key=${one.name} helpdesk=${one} admin=${admin} onEdit=${() => edit(one.endpoint.kind, one)} onRemove=${() => remove(one)} />`)}
          <${Section} title=${helpdesks.length ? "Connect another" : "None is connected"} text=${admin ? "Credentials are stored encrypted, and never shown again." : "An admin can connect one."}>
            ${admin && html`<div class="row wrap">${Object.entries(KINDS).map(([kind, { title }]) => html`<${Button} icon="plus" onClick=${() => edit(kind)}>${title}<//>`)}</div>`}
          <//>`}
      <//>
      ${dialog}
    <//>`;
}
