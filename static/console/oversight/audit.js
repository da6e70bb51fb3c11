/** One month on one page, to read, act on, sign and print. */
import { api, go, link, useApi } from "../api.js";
import { Badge, Loaded, Notice, Page, Section } from "../parts.js";
import { dayOf, labelOf, momentOf } from "../../shared/format.js";
import { Field, Form } from "../../shared/forms.js";
import { Stat, Table } from "../../shared/parts.js";
import { html, Icon } from "../../shared/ui.js";
import { basis, Change, shown } from "./charts.js";
import { counted, CustomerLink, dateOf, daysAfter, ActionButton, number, PrintButton } from "./parts.js";

const KINDS = { record: "Disputed record", denied: "Denied", replaced: "Replaced within a week" };
const AUTHORS = { customer: "from customers", api: "from other agents", staff: "from staff", import: "imported" };
const monthOf = (day) => dateOf(day, { month: "long", year: "numeric" });
const isUnused = (field) => !field.used && !field.shapes_replies;

const FIELDS = [
  { title: "Field", cell: (field) => html`${labelOf(field.label)}<p class="quiet">${field.purpose}</p>` },
  { title: "Held now", number: true, cell: (field) => number(field.held) },
  { title: "Stale", number: true, cell: (field) => (field.stale === null ? html`<span class="quiet">No limit</span>` : number(field.stale)) },
  { title: "Written", number: true, cell: (field) => number(field.written) },
  {
    title: "Used in replies",
    number: true,
    cell: (field) => (field.used ? number(field.used) : html`<${Badge} tone=${isUnused(field) && field.held ? "warn" : ""}>${isUnused(field) ? "Not used" : "A setting"}<//>`),
  },
];

const LOOKERS = [
  { title: "Member of staff", cell: (one) => one.staff_name },
  { title: "Customers opened", number: true, cell: (one) => number(one.opened) },
  { title: "With those seen in lists", number: true, cell: (one) => number(one.customers) },
];

function Chores({ month: { chores, fields, first, last } }) {
  const unused = fields.filter((field) => isUnused(field) && field.held);
  const items = [
    [!chores.approvals, chores.approvals ? `${counted(chores.approvals, "approval waits", "approvals wait")}` : "No approval waits", link("approvals"), "Decide"],
    [
      !chores.to_review,
      [chores.reviewed && `${chores.right} of ${counted(chores.reviewed, "sampled write")} found right`, chores.to_review && `${counted(chores.to_review, "write")} to review`].filter(Boolean).join(", and ") || "No write to review",
      link("approvals", "sample", { first, last }),
      "Review",
    ],
    [!chores.requests, chores.requests ? `${counted(chores.requests, "privacy request is", "privacy requests are")} open, ${chores.overdue_requests || "none"} overdue` : "No privacy request is open", link("privacy"), "Answer"],
    [!unused.length, unused.length ? `Held, and used by no answer: ${unused.map((field) => field.label).join(", ")}` : "Every field that holds values was used"],
  ];
  return html`
    <ul class="chores">
      ${items.map(([done, text, href, verb]) => html`
        <li class="row ${done ? "done" : ""}"><${Icon} name=${done ? "check" : "alert"} /><span class="grow">${text}</span>${!done && href && html`<a class="screen" href=${href}>${verb}</a>`}</li>`)}
    </ul>`;
}

function Contradictions({ month: { contradictions, all_contradictions, names }, reload }) {
  const total = Object.values(all_contradictions).reduce((sum, count) => sum + count, 0);
  const side = (text, from) => html`${text}<p class="quiet">from ${from}</p>`;
  const columns = [
    { title: "What", cell: (one) => html`${labelOf(one.about)}<p class="quiet">${KINDS[one.kind]}, ${dayOf(one.at)}</p>` },
    { title: "Customer", cell: (one) => html`<${CustomerLink} id=${one.customer in names && one.customer} name=${names[one.customer]} />` },
    { title: "One side", cell: (one) => side(one.was, one.was_from) },
    { title: "The other", cell: (one) => side(one.then || "Said that it is wrong", one.then_from) },
    {
      actions: true,
      cell(one) {
        if (one.kind !== "record") return html`<a class="screen when" href=${link("trail", one.id)}>Trail</a>`;
        if (one.settled_by) return html`<span class="quiet">Looked into by ${one.settled_by}</span>`;
        return html`<span class="screen"><${ActionButton} action=${() => api(`audit/disputes/${one.id}`, {})} then=${reload}>Mark looked into<//></span>`;
      },
    },
  ];
  const kinds = Object.entries(all_contradictions).map(([kind, count]) => `${KINDS[kind]}: ${number(count)}.`).join(" ");
  return html`
    <${Section} title="Contradictions" text=${total ? `${kinds}${total > contradictions.length ? ` These are the first ${contradictions.length}.` : ""}` : "None this month."}>
      ${total > 0 && html`<${Table} label="Contradictions" columns=${columns} rows=${contradictions} />`}
    <//>`;
}

function Month({ month, reload }) {
  const written = Object.entries(month.written_by);
  return html`
    ${month.sign_offs.map((one) => html`<${Notice} tone="good" icon="check">Signed by ${one.staff_name}, ${momentOf(one.at)}. ${one.note}<//>`)}
    <${Section} title="To do"><${Chores} month=${month} /><//>
    <h2 class="group">Volume and results</h2>
    <div class="stats audited">
      ${month.figures.map((figure) => html`
        <${Stat} label=${figure.meaning.title} value=${shown(figure.drawn.total, figure.meaning.unit)} note=${html`${basis(figure.drawn.total)} <${Change} figure=${figure} />`} />`)}
      <${Stat} label="Customers now" value=${number(month.customers)} />
      <${Stat} label="Facts written" value=${number(written.reduce((sum, [, count]) => sum + count, 0))} note=${written.map(([author, count]) => `${number(count)} ${AUTHORS[author]}`).join(", ")} />
      <${Stat} label="Erasures" value=${number(month.erasures)} />
    </div>
    <p class="screen"><a href=${link("insights", { first: month.first, last: month.last })}>This month's charts, definitions and unanswered questions</a></p>
    <${Contradictions} month=${month} reload=${reload} />
    <${Section} title="Fields" text="A use is a reply that relies on a value from before its conversation. A field that no answer uses, month after month, should leave the policy.">
      <${Table} label="Fields" columns=${FIELDS} rows=${month.fields.toSorted((a, b) => isUnused(b) - isUnused(a) || b.held - a.held)} empty=${{ title: "The policy declares no field" }} />
    <//>
    <${Section} title="Who looked at customers" text=${!month.lookers.length && "Nobody did this month."}>
      ${month.lookers.length > 0 && html`<${Table} label="Access by staff" columns=${LOOKERS} rows=${month.lookers} />`}
    <//>
    <div class="screen">
      <${Section} title="Sign this month's audit">
        <${Form} key=${month.sign_offs.length} verb="Sign" done="Signed" action=${({ note }) => api("audit/sign-offs", { month: month.first, note }).then(reload)}>
          <${Field} label="What you found and changed" name="note" type="textarea" maxlength="1000" hint="It is kept for good, so name no customer." />
        <//>
      <//>
    </div>`;
}

export default function Audit({ me, query }) {
  const months = [`${me.today.slice(0, 8)}01`];
  while (months.length < 24) months.push(`${daysAfter(months.at(-1), -1).slice(0, 8)}01`);
  // In a month's first week, the month to audit is the one that has just ended.
  const chosen = query.month ?? months[Number(me.today.slice(8) <= 7)];
  const audit = useApi("audit", { month: chosen });
  return html`
    <${Page} title="Monthly audit" text="${me.company}, ${monthOf(audit.value?.first ?? chosen)}" actions=${html`<${PrintButton} />`}>
      <div class="filters">
        <${Field} key=${chosen} label="Month" type="select" value=${chosen} options=${months.map((day) => [day, monthOf(day)])} onChange=${({ target }) => go("audit", { month: target.value })} />
      </div>
      <${Loaded} of=${audit}>${(month) => html`<${Month} month=${month} reload=${audit.reload} />`}<//>
    <//>`;
}
