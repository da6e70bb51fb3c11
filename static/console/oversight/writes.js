/** A write to memory beside the words that it came from, and the decisions on it. */
import { api, link } from "../api.js";
import { Button, useDialog } from "../parts.js";
import { labelOf, momentOf } from "../../shared/format.js";
import { Field, FormModal } from "../../shared/forms.js";
import { html } from "../../shared/ui.js";
import { CustomerLink, ActionButton } from "./parts.js";

export const authorOf = ({ author, author_name }) => author_name || { customer: "the customer", import: "an import", api: "another agent" }[author] || author;

export function Quote({ write: { asked, said, author, conversation } }) {
  if (!said) return author === "customer" && html`<p class="quiet">They typed it on their own page, or its message is no longer kept.</p>`;
  return html`
    <blockquote class="quote">
      ${asked && html`<p class="quiet clip">${asked}</p>`}
      <p>“${said}” <a class="quiet" href=${link("trail", conversation)}>In context</a></p>
    </blockquote>`;
}

export const Write = ({ write, children }) => html`
  <li class="matter">
    <div class="grow stack">
      <div>
        <p>${labelOf(write.label)}: <strong>${write.value}</strong>${write.status !== "kept" && write.holds_now && html` <span class="quiet">in place of ${write.holds_now}</span>`}</p>
        <p class="quiet"><${CustomerLink} id=${write.customer} name=${write.customer_name} /> · from ${authorOf(write)} · ${momentOf(write.at)}</p>
      </div>
      <${Quote} write=${write} />
    </div>
    <div class="actions" role="group" aria-label="${write.label}: ${write.value}">${children}</div>
  </li>`;

function Approve({ write: { id, label, value }, then }) {
  const [dialog, open] = useDialog();
  const decide = (decision) => api(`approvals/writes/${id}`, decision);
  const amend = (close) => html`
    <${FormModal} title="Amend and approve" verb="Approve" done="Approved" action=${(given) => decide({ approve: true, ...given }).then(then)} onClose=${close}>
      <${Field} label=${labelOf(label)} name="value" value=${value} maxlength="200" required />
    <//>`;
  return html`
    <${ActionButton} look="small primary" confirm=${{ title: "Approve this?", verb: "Approve", look: "primary", text: `${labelOf(label)}: ${value}. It is remembered from now on.` }}
      action=${() => decide({ approve: true })} done="Approved" then=${then}>Approve<//>
    <${Button} look="small" onClick=${() => open(amend)}>Amend<//>
    <${ActionButton} confirm=${{ title: "Decline this?", verb: "Decline", text: `${labelOf(label)}: ${value}. This cannot be undone.` }}
      action=${() => decide({ approve: false })} done="Declined" then=${then}>Decline<//>
    ${dialog}`;
}

export const WaitingWrites = ({ writes, then }) => html`
  <ul class="matters">${writes.map((write) => html`<${Write} key=${write.id} write=${write}><${Approve} write=${write} then=${then} /><//>`)}</ul>`;
