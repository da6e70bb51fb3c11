/** A customer or a visitor: their card, their facts, which a rep corrects in place, and one timeline of every channel. */
import { dayOf, labelOf, momentOf } from "../shared/format.js";
import { Field, FormModal, useEdit, useKeptTyping } from "../shared/forms.js";
import { Log, Transcript } from "../shared/transcript.js";
import { Avatar, Confirm, Empty, html, Icon, IconButton, Modal, Pending, Problem, useAction, useEffect, useLoaded, useRef, useState } from "../shared/ui.js";
import { api, pathOf } from "./feeds.js";
import { WriteFirst } from "./later.js";
import { Back } from "./queue.js";
import { viewOf } from "./thread.js";
import { channelOf, outcomeOf } from "./words.js";

const MOMENTS = { note: "lock", problem: "check", promise: "flag", decision: "book", fact: "edit", follow_up: "send", ticket: "history" };

const dueOf = (day) => dayOf(`${day}T12:00`);
const plainFields = (fields) => Object.entries(fields).filter(([, value]) => typeof value !== "object").map(([name, value]) => `${labelOf(name)}: ${value}`);

export function Card({ card }) {
  const records = useLoaded(() => api(`people/${card.id}/records`), [card.id]);
  const pairs = [
    ...card.addresses.map(({ address: { value } }) => [value.includes("@") ? "Mail" : "Phone", value]),
    ...(card.account ? [["Account", card.account]] : []),
    ["Id", card.external_id],
    ...(records.value ?? []).map(({ kind, id, item, plan, status, total, date, ship_to: to, fields = {} }) => [
      labelOf(kind), [id, item, plan, status, total, date && dueOf(date), to, ...plainFields(fields)].filter(Boolean).join(" · "),
    ]),
  ];
  return html`
    <dl class="pairs">${pairs.map(([label, value]) => html`<div><dt class="quiet">${label}</dt><dd>${value}</dd></div>`)}</dl>
    <${Problem} error=${records.error} />`;
}

function Editor({ rule, path, onDone }) {
  const { run, busy, error } = useAction();
  const form = useRef();
  const saveEdit = useEdit(rule.fact?.value ?? "");
  useKeptTyping(form);
  useEffect(() => form.current.elements.value.focus(), []);
  function save(event) {
    event.preventDefault();
    run(() => saveEdit((was) => api.put(path, { value: form.current.elements.value.value, was })).then(onDone));
  }
  const input = { label: labelOf(rule.label), name: "value", value: rule.fact?.value, required: true };
  return html`
    <form ref=${form} class="stack editor" onSubmit=${save} onKeyDown=${(event) => void (event.key === "Escape" && onDone())}>
      ${rule.choices.length ? html`<${Field} ...${input} type="select" options=${rule.choices} />` : html`<${Field} ...${input} autocomplete="off" />`}
      <${Problem} error=${error} />
      <div class="actions"><button type="button" class="button small" onClick=${onDone}>Cancel</button><button class="button small primary" disabled=${busy}>Save</button></div>
    </form>`;
}

function Facts({ subject, fields, onChanged }) {
  const [editing, setEditing] = useState(null);
  const [deleting, setDeleting] = useState(null);
  const heading = useRef();
  const path = (rule) => `people/${subject}/facts/${encodeURIComponent(rule.field)}`;
  const unknown = fields.filter(({ fact }) => !fact);
  function done() {
    setEditing(null);
    heading.current.focus();
    onChanged();
  }
  return html`
    <section aria-label="Facts">
      <h2 ref=${heading} class="eyebrow" tabindex="-1">Facts</h2>
      <ul>
        ${fields.map((rule) => {
          const { field, label, fact } = rule;
          if (editing === field) return html`<li key=${field}><${Editor} rule=${rule} path=${path(rule)} onDone=${done} /></li>`;
          return fact && html`<li key=${field} class="row fact">
            <p class="grow">
              <span class="quiet">${labelOf(label)}</span><br /><strong>${fact.value}</strong> ${fact.stale && html`<span class="badge warn">May be out of date</span>`}<br />
              <small class="quiet">From ${fact.author_name || (fact.author === "customer" ? "the customer" : `the ${fact.author}`)}, ${dayOf(fact.since)}${fact.shared && " · shared with their account"}</small>
            </p>
            <${IconButton} icon="edit" look="plain small" label="Correct the ${label}" onClick=${() => setEditing(field)} />
            <${IconButton} icon="trash" look="plain small" label="Delete the ${label}" onClick=${() => setDeleting(rule)} />
          </li>`;
        })}
      </ul>
      ${unknown.length > 0 && !editing && html`<details>
        <summary class="quiet">Add a fact</summary>
        <div class="row wrap">${unknown.map(({ field, label }) => html`<button class="button small" onClick=${() => setEditing(field)}>${labelOf(label)}</button>`)}</div>
      </details>`}
      ${deleting && html`<${Confirm} title="Delete their ${deleting.label}?" verb="Delete" action=${() => api.delete(path(deleting)).then(onChanged)} onClose=${() => setDeleting(null)}>
        <p>Its earlier values and the messages that it came from are erased too. That you did it stays on record.</p>
      <//>`}
    </section>`;
}

function Promises({ subject, promises, reachable, onChanged }) {
  const [closing, setClosing] = useState(null);
  const close = ({ result, news }) => api(`people/${subject}/promises/${closing.id}`, { kept: result === "kept", news }).then(onChanged);
  return promises.length > 0 && html`
    <section aria-label="Open promises">
      <h2 class="eyebrow">Open promises</h2>
      <ul>
        ${promises.map((promise) => html`<li key=${promise.id} class="row fact">
          <p class="grow">${promise.text} ${promise.overdue && html`<span class="badge bad">Overdue</span>`}<br />
            <small class="quiet">${promise.owed_by}${promise.due && `, due ${dueOf(promise.due)}`}</small></p>
          <button class="button small" onClick=${() => setClosing(promise)}>Settle</button>
        </li>`)}
      </ul>
      ${closing && html`<${FormModal} title="Settle this promise" verb="Settle" narrow action=${close} onClose=${() => setClosing(null)}>
        <p class="quiet">${closing.text}</p>
        <${Field} label="It was" name="result" type="select" options=${[["kept", "Kept"], ["cancelled", "Cancelled"]]} autofocus />
        ${reachable && html`<${Field} label="Tell them" name="news" type="textarea" maxlength="1000" hint="Goes by their preferred channel. Leave it empty to send nothing." />`}
      <//>`}
    </section>`;
}

const Details = ({ subject, person, onChanged }) => html`
  ${person.card?.memory_on === false && html`<p class="notice warn">They have switched their memory off. Nothing from before is used, and nothing is kept.</p>`}
  ${person.card && html`<${Card} card=${person.card} />`}
  ${(person.claimed_name || person.claimed_address) && html`<p class="quiet">Claims to be ${[person.claimed_name, person.claimed_address].filter(Boolean).join(", ")}.</p>`}
  <${Facts} subject=${subject} fields=${person.fields} onChanged=${onChanged} />
  <${Promises} subject=${subject} promises=${person.promises} reachable=${Boolean(person.card)} onChanged=${onChanged} />`;

export function Person({ subject, feed }) {
  const person = useLoaded(() => api(`people/${subject}`), [feed.brief, feed.state.entry.customer]);
  return html`<div class="pane">
    ${person.value ? html`<${Details} subject=${subject} person=${person.value} onChanged=${person.reload} />` : html`<${Pending} of=${person} />`}
  </div>`;
}

function Past({ moment, name, onClose }) {
  const events = useLoaded(() => api(`${pathOf(moment.conversation)}/events`), []);
  return html`
    <${Modal} title="${channelOf(moment.channel)[1]}, ${momentOf(moment.at)}" onClose=${onClose}>
      ${events.value ? html`<${Transcript} events=${new Log(events.value).events} view=${viewOf(name)} label="Earlier conversation" live="off" />` : html`<${Pending} of=${events} />`}
    <//>`;
}

export function Timeline({ subject, name, version, visitor }) {
  const timeline = useLoaded(() => api(`people/${subject}/timeline`), [version]);
  const [opened, setOpened] = useState(null);
  if (!timeline.value) return html`<${Pending} of=${timeline} />`;
  if (!timeline.value.length) return html`<${Empty} icon="history" title="Nothing yet" text="Chats, calls, mail and what came of them appear here." />`;
  return html`
    <div class="pane" role="group" aria-label="Timeline" tabindex="0">
      <ol class="timeline">
        ${timeline.value.map((moment) => {
          const [icon, channel] = moment.channel ? channelOf(moment.channel) : [MOMENTS[moment.kind]];
          return html`<li>
            <${Avatar} icon=${icon} tone=${channel ? "good" : moment.kind === "note" ? "warn" : ""} />
            <div class="grow">
              <p><strong>${channel && `${channel} · `}${moment.title}</strong></p>
              <p class="row wrap badges">
                <time class="quiet" datetime=${moment.at}>${momentOf(moment.at)}</time>
                ${moment.conversation === subject && html`<span class="badge good">This one</span>`}
                ${moment.outcome && html`<span class="badge">${outcomeOf(moment.outcome)}</span>`}
                ${moment.score && html`<span class="badge"><${Icon} name="star" />${moment.score} of 5</span>`}
              </p>
              ${moment.lines.map((line) => html`<p dir="auto">${line}</p>`)}
              ${moment.conversation && moment.conversation !== subject && html`<button class="link" onClick=${() => setOpened(moment)}>Read the transcript</button>`}
              ${moment.outcome && moment.conversation !== subject && html` · <a class="link" href="#${moment.conversation}">Open it</a>`}
            </div>
          </li>`;
        })}
      </ol>
      ${visitor && html`<p class="quiet">Earlier contacts are shown once they are verified.</p>`}
      ${opened && html`<${Past} moment=${opened} name=${name} onClose=${() => setOpened(null)} />`}
    </div>`;
}

export function CustomerPage({ id, onLeave }) {
  const person = useLoaded(() => api(`people/${encodeURIComponent(id)}`), []);
  const name = person.value?.card.name || "Customer";
  const [writing, setWriting] = useState(false);
  return html`
    <main class="work">
      <header class="row"><${Back} onClick=${onLeave} /><${Avatar} name=${person.value?.card.name} tone="good" /><h1 class="grow clip">${name}</h1>
        ${person.value?.card.addresses.length > 0 && html`<button class="button" onClick=${() => setWriting(true)}><${Icon} name="mail" />Write to them</button>`}
      </header>
      ${writing && html`<${WriteFirst} card=${person.value.card} onSent=${person.reload} onClose=${() => setWriting(false)} />`}
      ${person.value
        ? html`<div class="panes customer">
            <${Timeline} subject=${id} name=${name} version=${person.value} />
            <div class="known"><div class="pane"><${Details} subject=${id} person=${person.value} onChanged=${person.reload} /></div></div>
          </div>`
        : html`<${Pending} of=${person} />`}
    </main>`;
}
