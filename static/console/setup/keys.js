/** Site keys, API keys and the connector's secret. */
import { dayOf, momentOf } from "../../shared/format.js";
import { Field, FormModal } from "../../shared/forms.js";
import { Table } from "../../shared/parts.js";
import { Confirm, html, Modal, Problem, useAction } from "../../shared/ui.js";
import { api, useApi } from "../api.js";
import { Badge, Button, Copyable, Loaded, Page, Section, useDialog } from "../parts.js";

const PERMISSIONS = [
  ["read", "Read memory"],
  ["write", "Write memory"],
  ["customers", "Add and change customers"],
  ["merge", "Merge customers"],
  ["export", "Export"],
  ["erase", "Erase"],
  ["review", "Approve and decline"],
  ["guide", "Incidents and playbooks"],
];
const OVERLAPS = [["24", "A day"], ["168", "A week"], ["1", "An hour"], ["0", "Not at all"]];

export default function Keys() {
  const keys = useApi("keys");
  const [dialog, open] = useDialog();
  const { run, error } = useAction();
  const show = (title, text, withId) => ({ id, secret }) => {
    keys.reload();
    open((close) => html`
      <${Modal} title=${title} onClose=${close}>
        <div class="stack">
          <p>${text}</p>
          ${withId && html`<h3>Key id (kid)</h3><${Copyable} label="Key id" text=${id} /><h3>Secret</h3>`}
          <${Copyable} label="Secret" text=${secret} />
        </div>
      <//>`);
  };
  const showSiteKey = show("Site key", "Keep the secret on your site's server. Whoever has it can speak as any customer.", true);
  const showApiKey = show("API key", "Copy it now. It is shown only once.");
  const revoke = (path, name, text) => html`
    <${Button} look="small" aria-label="Revoke ${name}" onClick=${() =>
      open((close) => html`<${Confirm} title="Revoke this key?" verb="Revoke" action=${() => api.delete(path).then(keys.reload)} onClose=${close}><p>${text}</p><//>`)}>Revoke<//>`;
  const newApiKey = (close) => html`
    <${FormModal} title="New API key" verb="Make the key" onClose=${close} action=${(values) => api("keys/api", values).then(showApiKey)}>
      <${Field} label="The software that uses it" name="name" required maxlength="60" hint="Shown as the author of what it writes." />
      <${Field} label="It may" name="permissions" type="checks" value=${["read"]} options=${PERMISSIONS} />
    <//>`;
  const rotate = (key) => (close) => html`
    <${FormModal} title="Rotate the key of ${key.name}" verb="Make the new key" onClose=${close} action=${(values) => api(`keys/api/${key.id}/rotate`, values).then(showApiKey)}>
      <${Field} label="The old key goes on working for" name="overlap_hours" type="select" options=${OVERLAPS} hint="The new one has the same name and permissions." />
    <//>`;
  const siteColumns = [
    { title: "Key id", cell: ({ id }) => html`<code>${id}</code>` },
    { title: "Made", cell: ({ created_at }) => dayOf(created_at) },
    {
      actions: true,
      cell: ({ id }) => html`
        <${Button} look="small" aria-label="Show the secret of ${id}" onClick=${() => run(() => api(`keys/site/${id}/reveal`, {}).then(showSiteKey))}>Show secret<//>
        ${revoke(`keys/site/${id}`, id, "Every token signed with it is refused from now on.")}`,
    },
  ];
  const apiColumns = [
    { title: "Name", cell: ({ name, expires_at }) => html`<b>${name}</b> ${expires_at && html`<${Badge} tone="warn">Until ${momentOf(expires_at)}<//>`}` },
    { title: "May", cell: ({ permissions }) => permissions.toSorted().join(", ") },
    { title: "Made", cell: ({ created_at }) => dayOf(created_at) },
    {
      actions: true,
      cell: (key) => html`
        ${!key.expires_at && html`<${Button} look="small" aria-label="Rotate ${key.name}" onClick=${() => open(rotate(key))}>Rotate<//>`}
        ${revoke(`keys/api/${key.id}`, key.name, "It is refused from the next request on.")}`,
    },
  ];
  return html`
    <${Page} title="Keys" text="What your site and your other software authenticate with. Showing a secret is logged.">
      <${Problem} error=${error} />
      <${Loaded} of=${keys}>
        ${(value) => html`
          <${Section} title="Site keys" text="With one, your site vouches for a customer who is signed in. To rotate: make a new key, move your site to it, and revoke the old one."
            actions=${html`<${Button} icon="plus" onClick=${() => run(() => api("keys/site", {}).then(showSiteKey))}>New site key<//>`}>
            <${Table} label="Site keys" columns=${siteColumns} rows=${value.site} empty=${{ icon: "key", title: "No site keys" }} />
          <//>
          <${Section} title="API keys" text="With one, other software reads and writes the same memory." actions=${html`<${Button} icon="plus" onClick=${() => open(newApiKey)}>New API key<//>`}>
            <${Table} label="API keys" columns=${apiColumns} rows=${value.api} empty=${{ icon: "key", title: "No API keys" }} />
          <//>
          <${Section} title="Connector" text="Your system of record checks each request's signature with this secret."
            actions=${html`<${Button} onClick=${() => run(() => api("keys/connector/reveal", {}).then(show("The connector's secret", "Requests are signed as Standard Webhooks specifies.")))}>Show secret<//>`} />`}
      <//>
      ${dialog}
    <//>`;
}
