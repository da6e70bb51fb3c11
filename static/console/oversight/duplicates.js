/** Records that may be one person, and what staff decided of them. */
import { api, useApi } from "../api.js";
import { Badge, Button, Loaded, Section, useDialog } from "../parts.js";
import { dayOf, labelOf } from "../../shared/format.js";
import { Field, FormModal } from "../../shared/forms.js";
import { Table } from "../../shared/parts.js";
import { Confirm, Empty, html } from "../../shared/ui.js";
import { CustomerLink, ActionButton, number } from "./parts.js";
import { cardLine } from "./search.js";

/** `children` are the fields that choose the other record, when it is not given. */
export const Merge = ({ one, other, then, onClose, children }) => html`
  <${FormModal} title="Merge two records" verb="Merge" done="Merged" onClose=${onClose}
    action=${async (given) => {
      if (!other && !given.other) throw new Error("Choose one of the customers that are found.");
      await api("duplicates/merges", { one, other, ...given }).then(then);
    }}>
    <p>Whoever proves to be either will be told what is remembered of both. A merge can be undone, but what they were told by then cannot.</p>
    ${children}
    <${Field} label="How do you know that they are one person?" name="reason" maxlength="300" required />
  <//>`;

export const Unmerge = ({ customer, link, then, onClose }) => html`
  <${Confirm} title="Undo the merge" verb="Undo" action=${() => api.delete(`customers/${customer}/merges/${link}`).then(then)} onClose=${onClose}>
    <p>Each record keeps what is its own. Replies and summaries that drew on the other are erased.</p>
  <//>`;

export function Pairs({ pairs, then }) {
  const [dialog, open] = useDialog();
  return html`
    <ul class="matters">
      ${pairs.map(({ cards, reasons }) => {
        const two = { one: cards[0].id, other: cards[1].id };
        return html`
          <li key=${two.one + two.other} class="matter">
            <div class="grow stack">
              <div class="pair">${cards.map((card) => html`<div><${CustomerLink} ...${card} /><p class="quiet">${cardLine(card)}</p></div>`)}</div>
              <p class="row wrap badges">${reasons.map((reason) => html`<${Badge} tone="info">${labelOf(reason)}<//>`)}</p>
            </div>
            <div class="actions" role="group" aria-label="${cards[0].name} and ${cards[1].name}">
              <${Button} look="small" onClick=${() => open((close) => html`<${Merge} ...${two} then=${then} onClose=${close} />`)}>Merge<//>
              <${ActionButton} action=${() => api("duplicates/apart", two)} then=${then}>Different people<//>
            </div>
          </li>`;
      })}
    </ul>
    ${dialog}`;
}

export function Duplicates() {
  const suggested = useApi("duplicates");
  const decisions = useApi("duplicates/decisions");
  const [dialog, open] = useDialog();
  const reload = () => (suggested.reload(), decisions.reload());
  const isDecided = ({ cards }) => decisions.value?.some((made) => made.cards.every((card) => cards.some(({ id }) => id === card.id)));
  const columns = [
    { title: "Records", cell: ({ cards: [one, other] }) => html`<${CustomerLink} ...${one} /> and <${CustomerLink} ...${other} />` },
    { title: "Decision", cell: (made) => html`${made.merged ? "Merged" : "Different people"}<p class="quiet">${made.reason}</p>` },
    { title: "By", cell: (made) => html`${made.staff_name}<p class="quiet">${dayOf(made.at)}</p>` },
    {
      actions: true,
      cell(made) {
        if (made.undone_by) return html`<span class="quiet">Undone by ${made.undone_by}</span>`;
        if (!made.merged) return html`<${ActionButton} icon="undo" action=${() => api.delete(`duplicates/apart/${made.id}`)} then=${reload}>Undo<//>`;
        return html`<${Button} look="small" icon="undo" onClick=${() => open((close) => html`<${Unmerge} customer=${made.cards[0].id} link=${made.id} then=${reload} onClose=${close} />`)}>Undo<//>`;
      },
    },
  ];
  return html`
    <${Section} title="Suggestions" text="The likeliest first. Nothing is merged until you decide.">
      <${Loaded} of=${suggested}>
        ${({ pairs, total }) =>
          total
            ? html`<${Pairs} pairs=${pairs.filter((pair) => !isDecided(pair))} then=${reload} />${total > pairs.length && html`<p class="quiet">These are the first ${pairs.length} of ${number(total)}.</p>`}`
            : html`<${Empty} icon="people" title="No two records look alike" />`}
      <//>
    <//>
    ${decisions.value?.length > 0 && html`<${Section} title="Latest decisions"><${Table} label="Decisions" columns=${columns} rows=${decisions.value} /><//>`}
    ${dialog}`;
}
