/** Who answers, what they may do, and in which system of record. */
import { labelOf } from "../../shared/format.js";
import { Field, Fields, Form, FormModal } from "../../shared/forms.js";
import { Table } from "../../shared/parts.js";
import { html, useLoaded, useState } from "../../shared/ui.js";
import { api, link } from "../api.js";
import { Badge, Button, Section } from "../parts.js";
import { FilePage, keyFor, RowButtons } from "./files.js";

const BUILT_IN = {
  refund: "Refund an order",
  return_label: "Send a return label",
  move_installation: "Move an installation",
  pause_subscription: "Pause a subscription",
  cancel_order: "Cancel an order",
  change_address: "Change a delivery address",
  exchange_item: "Exchange an item",
  change_plan: "Change a plan",
  open_task: "Open a task for staff",
};

const KINDS = { order: "An order", installation: "An installation", subscription: "A subscription" };

/** An action of the company's own may be older than a built-in one of the same name. */
const isOwn = (key, rule) => !BUILT_IN[key] || Boolean(rule?.label);
const actionLabel = (key, rule) => (isOwn(key, rule) ? labelOf(rule.label) : BUILT_IN[key]);

/** All of them, or those that are ticked. */
function Some({ all, label, name, value, options }) {
  const [some, setSome] = useState(Boolean(value));
  return html`
    <${Field} label=${all} type="checkbox" value=${!some} onChange=${() => setSome(!some)} />
    ${some && html`<${Field} label=${label} name=${name} type="checks" value=${value} options=${options} /><input type="checkbox" data-many name=${name} hidden />`}`;
}

function AgentForm({ file, id, onClose }) {
  const { agents, actions, procedures } = file.values;
  const agent = agents[id];
  const sources = useLoaded(() => Promise.all([api("knowledge/article"), api("knowledge/answer")]), []).value ?? [];
  const names = new Set([...sources.flatMap((listing) => listing.sources.map(({ name }) => name)), ...(agent?.knowledge ?? [])]);
  const greetings = typeof agent?.greeting === "string" ? { en: agent.greeting } : (agent?.greeting ?? {});
  function save({ en, es, knowledge = null, actions = null, ...rest }) {
    const given = Object.entries({ ...greetings, en, es }).filter(([, text]) => text);
    const greeting = given.length > (en ? 1 : 0) ? Object.fromEntries(given) : en;
    return file.save(["agents", id ?? keyFor(rest.name, agents)], agent, { ...rest, greeting, knowledge, actions });
  }
  return html`
    <${FormModal} title=${id ? `Edit the agent “${id}”` : "Add an agent"} action=${save} onClose=${onClose}>
      <${Field} label="Name" name="name" value=${agent?.name} required=${!id} maxlength="300" hint="What it calls itself. It always says that it is an AI." />
      <${Field} label="Greeting" name="en" value=${greetings.en} maxlength="300" placeholder="How can I help?" />
      <${Field} label="Greeting in Spanish" name="es" value=${greetings.es} maxlength="300" />
      <${Field} label="Manner" name="persona" type="textarea" rows="2" value=${agent?.persona} maxlength="1000" hint="Used only if a language model is set up." />
      <${Field} label="Guidance" name="guidance" type="lines" value=${agent?.guidance} placeholder="Never discuss competitors' prices."
        hint="For that model too: up to 30 plain sentences, one to a line. They can make it say less, and never more than its sources do. Try them under Test before you publish." />
      <${Some} all="Answers from all the knowledge" label="Sources" name="knowledge" value=${agent?.knowledge} options=${[...names]} />
      <${Some} all="May use every action, procedure and guide" label="Actions, procedures and guides" name="actions" value=${agent?.actions} options=${[...Object.entries(actions).map(([key, rule]) => [key, actionLabel(key, rule)]), ...Object.entries(procedures).map(([key, { description }]) => [key, description])]} />
    <//>`;
}

function Agents({ file }) {
  const form = (id) => (close) => html`<${AgentForm} file=${file} id=${id} onClose=${close} />`;
  const listed = (names) => (names ? names.join(", ") || "None" : "All");
  const columns = [
    { title: "Agent", cell: ({ id, name }) => html`<b>${name ?? "The assistant"}</b> <${Badge}>${id}<//>` },
    { title: "Knowledge", cell: ({ knowledge }) => listed(knowledge) },
    { title: "Actions", cell: ({ actions }) => listed(actions?.map(labelOf)) },
    { actions: true, cell: ({ id }) => html`<${RowButtons} file=${file} name=${id} edit=${form(id)} path=${id !== "default" && ["agents", id]} warning="A widget or a number that asks for it will be refused." />` },
  ];
  return html`
    <${Section} title="Who answers" text="A widget or a phone number can ask for an agent, and otherwise gets the default one. All share the customers' memory."
      actions=${html`<${Button} icon="plus" onClick=${() => file.open(form())}>Add an agent<//>`}>
      <${Table} label="Agents" columns=${columns} rows=${Object.entries(file.values.agents).map(([id, agent]) => ({ id, ...agent }))} />
    <//>`;
}

function ActionForm({ file, id, onClose }) {
  const rule = file.values.actions[id];
  const before = rule && { ...rule, approval_above: rule.approval_above && Number(rule.approval_above) };
  const save = (values) => file.save(["actions", id ?? keyFor(values.label, { ...BUILT_IN, ...file.values.actions, ...file.values.procedures })], before, values);
  const kinds = { ...Object.fromEntries(Object.keys(file.values.records).map((kind) => [kind, labelOf(kind)])), ...KINDS };
  return html`
    <${FormModal} title=${id ? actionLabel(id, rule) : "Add an action"} action=${save} onClose=${onClose}>
      ${isOwn(id, rule) &&
      html`<${Field} label="What it does" name="label" value=${rule?.label} required placeholder="send your last invoice again" hint="It completes “Shall I …?”. Without a connector, staff get a task at the desk." />
        <${Field} label="How customers ask for it" name="examples" type="lines" value=${rule?.examples} required hint="A few examples, one to a line." />
        <${Field} label="It concerns" name="record" type="select" value=${rule?.record} options=${[["", "No record"], ...Object.entries(kinds)]} />`}
      <${Field} label="Always wait for approval by staff" name="approval" type="checkbox" value=${rule?.approval ?? id === "refund"} />
      <${Field} label="Wait when the customer was verified by mail" name="approval_if_proved_by_mail" type="checkbox" value=${rule?.approval_if_proved_by_mail} />
      <${Fields}>
        <${Field} label="Wait when the order's total is above" name="approval_above" type="number" min="0" step="any" value=${rule?.approval_above} />
        <${Field} label="Refuse this many days after delivery" name="within_days" type="number" min="1" value=${rule?.within_days} />
      <//>
    <//>`;
}

function rulesOf(rule) {
  const rules = [
    rule.approval && "Staff approve each",
    !rule.approval && rule.approval_above && `Staff approve above ${rule.approval_above}`,
    !rule.approval && rule.approval_if_proved_by_mail && "Staff approve after verification by mail",
    rule.within_days && `Within ${rule.within_days} days of delivery`,
  ];
  return rules.filter(Boolean).join(" · ") || "On the customer's yes";
}

function Actions({ file }) {
  const { actions, procedures } = file.values;
  const form = (id) => (close) => html`<${ActionForm} file=${file} id=${id} onClose=${close} />`;
  const columns = [
    { title: "Action", cell: ({ id, rule, declared }) => html`<b>${declared?.description ?? actionLabel(id, rule)}</b>` },
    { title: "When", cell: ({ rule, declared }) => (declared ? "As its procedure says" : rule ? rulesOf(rule) : html`<${Badge}>Off: goes to a person<//>`) },
    {
      actions: true,
      cell: ({ id, rule, declared }) =>
        declared
          ? html`<${Button} look="small" aria-label="Edit ${labelOf(id)}" href=${link("procedures", "edit", id)}>Edit<//>`
          : rule
            ? html`<${RowButtons} file=${file} name=${labelOf(id)} edit=${form(id)} path=${["actions", id]} warning="Customers who ask for it are passed to a person." />`
            : html`<${Button} look="small" aria-label="Switch on ${labelOf(id)}" onClick=${() => file.open(form(id))}>Switch on<//>`,
    },
  ];
  return html`
    <${Section} title="What agents may do" text=${html`An action needs a verified customer and their plain yes. For one that asks for details or has conditions, write a <a href=${link("procedures")}>procedure</a>.`} actions=${html`<${Button} icon="plus" onClick=${() => file.open(form())}>Add an action<//>`}>
      <${Table} label="Actions" columns=${columns} rows=${Object.keys({ ...BUILT_IN, ...actions, ...procedures }).filter((id) => !procedures[id]?.guide).map((id) => ({ id, rule: actions[id], declared: procedures[id] }))} />
    <//>`;
}

function Connector({ file }) {
  const { connector } = file.values;
  const save = (values) => (values.url ? file.save(["connector"], connector, values) : file.set(["connector"], null));
  return html`
    <${Section} title="Your system of record" text="With a connector, orders are read live from your own system and actions are carried out there. Without one, they come from imports.">
      <${Form} key=${file.stamp} action=${save}>
        <${Field} label="Address" name="url" type="url" value=${connector?.url} placeholder="https://crm.example.com/tellonce" hint=${html`Leave it empty for none. Its signing secret is under <a href=${link("keys")}>Keys</a>.`} />
        <${Field} label="Seconds to wait for an answer" name="timeout_seconds" type="number" min="0.1" max="30" step="any" value=${connector?.timeout_seconds ?? 4} />
        <${Field} label="Write each conversation's summary back" name="notes" type="checkbox" value=${connector?.notes} />
        <${Field} label="It can act on some of an order's items" name="items" type="checkbox" value=${connector?.items} hint="If not, a request for part of an order goes to a person." />
      <//>
    <//>`;
}

const TABS = [
  ["agents", "Agents", Agents],
  ["actions", "Actions", Actions],
  ["connector", "Connector", Connector],
];

export default ({ path }) => html`<${FilePage} kind="agents" drafted title="Agents" text="Who answers your customers, and what they may do for them." tabs=${TABS} path=${path} />`;
