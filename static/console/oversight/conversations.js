/** The list of conversations. An id in the address opens a conversation or a fact. */
import { go, link, useApi } from "../api.js";
import { Button, Loaded, Notice, Page, Section } from "../parts.js";
import { momentOf } from "../../shared/format.js";
import { Field } from "../../shared/forms.js";
import { Table } from "../../shared/parts.js";
import { html } from "../../shared/ui.js";
import { Conversation } from "./conversation.js";
import { Fact } from "./fact.js";
import { CHANNELS, CustomerLink, Ending, ENDINGS, PeriodPicker, TRAITS } from "./parts.js";

const PAGE = 40;
const GROUPS = [
  ["resolved,resolved_by_person", "Resolved, by anybody"],
  ["resolved_by_person,handed_over,left_queue", "Any handover"],
  ["abandoned,left_queue", "Abandoned, anywhere"],
];

const COLUMNS = [
  { title: "Began with", cell: (one) => html`<a class="opening" href=${link("trail", one.id)}>${one.opening || "Words that were erased"}</a>` },
  { title: "Customer", cell: (one) => html`<${CustomerLink} id=${one.customer} name=${one.name} />` },
  { title: "When", cell: (one) => html`<span class="when">${momentOf(one.at)}</span><p class="quiet">${CHANNELS[one.channel]}</p>` },
  { title: "Ending", cell: (one) => html`<${Ending} of=${one} />` },
];

function Conversations({ me, query }) {
  const { before, ...filters } = query;
  const found = useApi("trail", query);
  const choice = (label, name, options) => html`
    <${Field} key=${name + filters[name]} label=${label} type="select" value=${filters[name]} options=${[["", "Any"], ...options]}
      onChange=${({ target }) => go("trail", { ...filters, [name]: target.value })} />`;
  return html`
    <${Page} title="Trail" wide text="Open a conversation to see what lay behind each reply, and to correct a bad one.">
      <div class="filters">
        ${!filters.customer && html`<${PeriodPicker} today=${me.today} first=${filters.first} last=${filters.last} onChange=${(period) => go("trail", { ...filters, ...period })} />`}
        ${choice("Channel", "channel", Object.entries(CHANNELS))}
        ${choice("Ending", "ending", [...Object.entries(ENDINGS).map(([name, [label]]) => [name, label]), ...GROUPS])}
        ${choice("Sign of trouble", "trait", Object.entries(TRAITS))}
      </div>
      ${filters.customer && html`<${Notice} icon="person">These are one customer's conversations. <a href=${link("trail")}>Show everybody's</a><//>`}
      <${Loaded} of=${found}>
        ${(rows) => html`
          <${Section}><${Table} label="Conversations" columns=${COLUMNS} rows=${rows} empty=${{ icon: "chat", title: "No conversation matches", text: "Choose a longer period, or fewer filters." }} /><//>
          <div class="actions">
            ${before && html`<${Button} href=${link("trail", filters)}>Newest<//>`}
            ${rows.length === PAGE && html`<${Button} href=${link("trail", { ...filters, before: rows.at(-1).id })} onClick=${() => scrollTo(0, 0)}>Older<//>`}
          </div>`}
      <//>
    <//>`;
}

export default function Trail({ me, path: [id], query }) {
  if (!id) return html`<${Conversations} me=${me} query=${query} />`;
  return html`<${id.startsWith("fct_") ? Fact : Conversation} key=${id} id=${id} marked=${query.at} />`;
}
