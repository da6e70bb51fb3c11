/** What may be remembered, and for how long. */
import { labelOf } from "../../shared/format.js";
import { Field, Fields, Form, FormModal } from "../../shared/forms.js";
import { Table } from "../../shared/parts.js";
import { html, useState } from "../../shared/ui.js";
import { Badge, Button, Section } from "../parts.js";
import { FilePage, keyFor, orNone, RowButtons } from "./files.js";

const TYPES = [
  ["text", "Any text"],
  ["choice", "One of a few choices"],
  ["name", "A name"],
  ["version", "A version number"],
  ["digits", "Digits"],
  ["date", "A date"],
  ["language", "A language"],
  ["timezone", "A time zone"],
];

const PERIODS = {
  visitors_days: "Chats of unverified visitors",
  transcripts_days: "Transcripts",
  summaries_days: "Summaries",
  replaced_facts_days: "Facts that were replaced",
  idle_issues_days: "Idle issues, until they close",
  closed_issues_days: "Closed issues",
  logs_days: "Logs",
  backups_days: "Backups",
};

function FieldForm({ file, id, onClose }) {
  const rule = file.values.fields[id];
  const [type, setType] = useState(rule?.type ?? "text");
  const before = rule && { ...rule, choices: orNone(rule.choices), examples: orNone(rule.examples) };
  function save({ choices = [], examples, spoken, ...values }) {
    const after = { ...values, choices: orNone(choices), examples: orNone(examples), spoken: rule ? spoken : spoken ? null : "false" };
    return file.save(["fields", id ?? keyFor(values.label, file.values.fields)], before, after);
  }
  return html`
    <${FormModal} title=${id ? `Edit “${rule.label}”` : "Add a field"} action=${save} onClose=${onClose} wide>
      <${Fields}>
        <${Field} label="What customers call it" name="label" value=${rule?.label} required placeholder="frame size" hint="As in “your frame size”." />
        <${Field} label="Why you keep it" name="purpose" value=${rule?.purpose} required placeholder="To suggest parts that fit." hint="Customers can read this." />
      <//>
      <${Fields}>
        <${Field} label="It holds" name="type" type="select" value=${type} options=${TYPES} onChange=${(event) => setType(event.target.value)} />
        <${Field} label="It belongs to" name="belongs_to" type="select" value=${rule?.belongs_to} options=${[["person", "The person"], ["account", "Their whole account"]]} />
      <//>
      ${type === "choice" && html`<${Field} label="Choices" name="choices" type="lines" value=${rule?.choices} required hint="One to a line." />`}
      <${Field} label="How customers say it" name="examples" type="lines" rows="2" value=${rule?.examples} placeholder="My frame size is [54 cm]" hint="One example to a line, with the value in [square brackets]." />
      <${Fields}>
        <${Field} label="Delete after this many days" name="keep_days" type="number" min="1" value=${rule?.keep_days} hint="Empty keeps it until it changes." />
        <${Field} label="Ask again after this many days" name="fresh_days" type="number" min="1" value=${rule?.fresh_days} hint="Empty never asks again." />
      <//>
      <${Field} label="Staff approve each value before it is used" name="approval" type="checkbox" value=${rule?.approval} />
      <${Field} label="It may be said aloud on a call" name="spoken" type="checkbox" value=${rule?.spoken ?? true} />
    <//>`;
}

function FactFields({ file }) {
  const form = (id) => (close) => html`<${FieldForm} file=${file} id=${id} onClose=${close} />`;
  const columns = [
    { title: "Field", cell: (rule) => html`<b>${labelOf(rule.label)}</b> ${rule.approval && html`<${Badge} tone="warn">Approval<//>`}<p class="quiet">${rule.purpose}</p>` },
    { title: "Kept", cell: (rule) => (rule.keep_days ? `${rule.keep_days} days` : "Until changed") },
    { title: "Asked again", cell: (rule) => (rule.fresh_days ? `After ${rule.fresh_days} days` : "Never") },
    { actions: true, cell: ({ id, label }) => html`<${RowButtons} file=${file} name=${label} edit=${form(id)} path=${["fields", id]} warning="Once this is published, every customer's value is deleted." />` },
  ];
  return html`
    <${Section} title="Facts about customers" text="Nothing else is ever kept as a fact." actions=${html`<${Button} icon="plus" onClick=${() => file.open(form())}>Add a field<//>`}>
      <${Table} label="Fields" columns=${columns} rows=${Object.entries(file.values.fields).map(([id, rule]) => ({ id, ...rule }))} empty=${{ title: "No fact is kept" }} />
    <//>`;
}

const Retention = ({ file }) => html`
  <${Section} title="Days for which things are kept" text="What is older is deleted within the hour.">
    <${Form} key=${file.stamp} action=${(values) => file.save(["retention"], file.values.retention, values)}>
      <${Fields}>
        ${Object.entries(file.values.retention).map(([name, days]) => html`<${Field} label=${PERIODS[name] ?? labelOf(name)} name=${name} type="number" min="1" max="36500" value=${days} required />`)}
      <//>
    <//>
  <//>`;

function Safeguards({ file }) {
  const { never, ...rest } = file.values;
  const kept = never.map(({ what, words, pattern }) => ({ what, ...(words.length && { words }), ...(pattern && { pattern }) }));
  const add = (close) => html`
    <${FormModal} title="Never store" onClose=${close} action=${({ what, words, pattern }) => file.set(["never"], [...kept, { what, words, ...(pattern && { pattern }) }])}>
      <${Field} label="What it is" name="what" required placeholder="project name" hint="Staff see “[project name removed]” in its place." />
      <${Field} label="Words" name="words" type="lines" hint="One word or phrase to a line." />
      <${Field} label="Or a regular expression" name="pattern" placeholder="B-\\d{6}" />
    <//>`;
  const columns = [
    { title: "What", cell: ({ what }) => html`<b>${labelOf(what)}</b>` },
    { title: "Found by", cell: ({ words = [], pattern }) => html`${words.join(", ")} ${pattern && html`<code>${pattern}</code>`}` },
    { actions: true, cell: (rule) => html`<${RowButtons} file=${file} name=${rule.what} path=${["never"]} leaving=${kept.filter((other) => other !== rule)} warning="It will be stored like any other words." />` },
  ];
  return html`
    <${Section} title="Never stored" text="Card, bank and identity numbers, passwords, keys and codes are always cut out. Add what else must be." actions=${html`<${Button} icon="plus" onClick=${() => file.open(add)}>Add<//>`}>
      <${Table} label="Never stored" columns=${columns} rows=${kept} empty=${{ icon: "shield", title: "Only the built-in list" }} />
    <//>
    <${Section} title="Approval and verification">
      <${Form} key=${[rest.approve_all_writes, rest.second_proof_after_days].join()} action=${(values) => file.save([], rest, values)}>
        <${Field} label="Staff approve every fact before it is used" name="approve_all_writes" type="checkbox" value=${rest.approve_all_writes} />
        <${Field} label="Days after which a phone number needs a second verification" name="second_proof_after_days" type="number" min="1" value=${rest.second_proof_after_days} hint="Numbers change hands. Empty trusts one for ever." />
      <//>
    <//>`;
}

const TABS = [
  ["fields", "Fields", FactFields],
  ["retention", "Retention", Retention],
  ["safeguards", "Safeguards", Safeguards],
];

export default ({ path }) => html`<${FilePage} kind="policy" drafted title="Policy" text="What the assistant may remember, why, and for how long." tabs=${TABS} path=${path} />`;
