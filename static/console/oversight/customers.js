/** Customer search. An id in the address opens that customer's briefing. */
import { link, may } from "../api.js";
import { Loaded, Page, Section } from "../parts.js";
import { Field } from "../../shared/forms.js";
import { Table, Tabs } from "../../shared/parts.js";
import { Empty, html, useState } from "../../shared/ui.js";
import { Briefing } from "./briefing.js";
import { Duplicates } from "./duplicates.js";
import { CustomerLink } from "./parts.js";
import { useSearch } from "./search.js";

const SHOWN = 25;

const COLUMNS = [
  { title: "Name", cell: (card) => html`<${CustomerLink} ...${card} />` },
  { title: "Id", cell: (card) => card.external_id },
  { title: "Account", cell: (card) => card.account },
  { title: "Addresses", cell: (card) => card.addresses.map(({ address }) => html`<p>${address.value}</p>`) },
];

function Search() {
  const [text, setText] = useState("");
  return html`
    <${Field} label="Find a customer" type="search" placeholder="Name, mail address, phone number, id, account or order" maxlength="200" autocomplete="off" onInput=${({ target }) => setText(target.value)} />
    <${Section}>
      <${Loaded} of=${useSearch(text)}>
        ${(cards) =>
          cards
            ? html`<${Table} label="Customers" columns=${COLUMNS} rows=${cards} empty=${{ icon: "search", title: "No customer matches" }} />
                ${cards.length === SHOWN && html`<p class="quiet">These are the first ${SHOWN}. Add a word to narrow them down.</p>`}`
            : html`<${Empty} icon="search" title="Look somebody up before you call them" text="Each look at a customer is logged with your name." />`}
      <//>
    <//>`;
}

export default function Customers({ me, path: [part] }) {
  if (part && part !== "duplicates") return html`<${Briefing} key=${part} me=${me} id=${part} />`;
  const tabs = [
    { href: link("customers"), label: "Search", current: !part },
    { href: link("customers", "duplicates"), label: "Possible duplicates", current: Boolean(part) },
  ];
  return html`
    <${Page} title="Customers">
      ${may(me, "supervisor") && html`<${Tabs} label="Customers" tabs=${tabs} />`}
      <${part ? Duplicates : Search} />
    <//>`;
}
