/** Reads a document or a business card into proposals. */
import { api } from "../api.js";
import { Badge, Button, Notice } from "../parts.js";
import { labelOf } from "../../shared/format.js";
import { Field, Form } from "../../shared/forms.js";
import { html, Modal, useState } from "../../shared/ui.js";
import { counted, ActionButton } from "./parts.js";

const MAX_BYTES = 10_000_000;
const FACTS = { waits: ["Waits for approval", "warn"], known: ["Known already", ""], refused: ["Cannot be kept", "bad"] };

function Address({ customer, found: { address, status } }) {
  const [added, setAdded] = useState(false);
  const add = () => api(`customers/${customer.id}/addresses`, { address }).then(() => setAdded(true));
  const said = added ? "Added" : { known: "On their profile", of_another: "On another customer's profile" }[status];
  return html`<li class="matter"><span class="grow">${address}</span>${said ? html`<${Badge} tone=${status === "of_another" ? "warn" : ""}>${said}<//>` : html`<${ActionButton} aria-label="Add ${address} to their profile" action=${add}>Add to their profile<//>`}</li>`;
}

function Result({ customer, read: { text, names_them, facts, addresses }, onClose }) {
  const waiting = facts.filter((fact) => fact.status === "waits").length;
  return html`
    <div class="stack">
      ${!names_them && html`<${Notice} tone="warn">The name ${customer.name} was not found in it. Is it theirs?<//>`}
      <h3>Facts</h3>
      ${facts.length
        ? html`<ul class="matters">${facts.map((fact) => html`
            <li class="matter">
              <div class="grow"><p>${labelOf(fact.label)}: <strong>${fact.value}</strong></p><p class="quiet">${fact.status === "refused" ? fact.note : `From “${fact.line}”`}</p></div>
              <${Badge} tone=${FACTS[fact.status][1]}>${FACTS[fact.status][0]}<//>
            </li>`)}</ul>`
        : html`<p class="quiet">It holds nothing for a field of the policy.</p>`}
      ${addresses.length > 0 && html`
        <h3>Addresses</h3>
        <p class="quiet">Whoever gets a code at an address on the profile can open this customer's memory. Check each letter, and add no shared address.</p>
        <ul class="matters">${addresses.map((found) => html`<${Address} key=${found.address} customer=${customer} found=${found} />`)}</ul>`}
      <details><summary>The text that was read</summary><pre class="read">${text}</pre></details>
      <div class="actions"><${Button} look="primary" onClick=${onClose}>${waiting ? `Decide on ${counted(waiting, "fact")}` : "Done"}<//></div>
    </div>`;
}

export function ReadDocument({ customer, onClose }) {
  const [read, setRead] = useState();
  async function upload({ file }) {
    if (file.size > MAX_BYTES) throw new Error(`${file.name} is larger than ${MAX_BYTES / 1e6} MB. Save it smaller.`);
    setRead(await api.upload(`customers/${customer.id}/documents`, file));
  }
  return html`
    <${Modal} title="Read a document" onClose=${onClose}>
      ${read
        ? html`<${Result} customer=${customer} read=${read} onClose=${onClose} />`
        : html`
            <${Form} verb="Read it" action=${upload}>
              <${Field} label="A form, a letter or a business card" name="file" type="file" accept=".pdf,.png,.jpg,.jpeg,.webp,.gif,.tif,.tiff,.bmp" required
                hint="A PDF or a picture, up to 10 MB. The file is not kept, and nothing from it is used until it is approved." />
            <//>`}
    <//>`;
}
