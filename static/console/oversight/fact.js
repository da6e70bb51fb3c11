/** One fact: where it came from, its other values, and the replies that it influenced. */
import { link, useApi } from "../api.js";
import { Badge, Details, Loaded, Page, Section } from "../parts.js";
import { dayOf, labelOf, momentOf } from "../../shared/format.js";
import { Table } from "../../shared/parts.js";
import { html } from "../../shared/ui.js";
import { CustomerLink } from "./parts.js";
import { authorOf, Quote } from "./writes.js";

const REPLIES = [
  { title: "Reply", cell: (reply) => reply.text },
  { title: "When", cell: (reply) => html`<a class="when" href=${link("trail", reply.conversation, { at: reply.id })}>${momentOf(reply.at)}</a>` },
];

export function Fact({ id }) {
  const fact = useApi(`trail/facts/${id}`);
  const values = [
    { title: "Value", cell: (one) => (one.id === id ? html`<strong>${one.value}</strong>` : html`<a href=${link("trail", one.id)}>${one.value}</a>`) },
    { title: "From", cell: (one) => dayOf(one.since) },
    { title: "Until", cell: (one) => (one.until ? dayOf(one.until) : html`<${Badge} tone="good">Holds now<//>`) },
  ];
  return html`
    <${Page} title=${labelOf(fact.value?.write.label ?? "fact")} back=${{ href: link("trail"), label: "Trail" }}>
      <${Loaded} of=${fact}>
        ${({ write, history, replies }) => html`
          <${Section}>
            <${Details} pairs=${[
              ["Value", html`<strong>${write.value}</strong> ${write.status !== "kept" && html`<${Badge} tone="warn">${labelOf(write.status)}<//>`}`],
              ["Customer", html`<${CustomerLink} id=${write.customer} name=${write.customer_name} />`],
              ["Written", `${momentOf(write.at)}, from ${authorOf(write)}`],
              ...(write.approved_by ? [["Approved by", write.approved_by]] : []),
            ]} />
            <${Quote} write=${write} />
          <//>
          <${Section} title="Replies that it influenced" text="The latest 100, as far as their transcripts are still kept.">
            <${Table} label="Replies" columns=${REPLIES} rows=${replies} empty=${{ icon: "chat", title: "No reply has used it" }} />
          <//>
          ${history.length > 1 && html`<${Section} title="Values of this field"><${Table} label="Values" columns=${values} rows=${history} /><//>`}`}
      <//>
    <//>`;
}
