/** Writing one procedure beside its flow chart, and the sections that procedures draw on. */
import { labelOf } from "../../shared/format.js";
import { Field, FormModal } from "../../shared/forms.js";
import { ask, toast } from "../../shared/parts.js";
import { classes, Empty, html, Loading, Problem, useAction, useRef, useState } from "../../shared/ui.js";
import { api, go, link, useApi } from "../api.js";
import { Button, Loaded, Notice, Page, Section, useDialog } from "../parts.js";
import { DraftNotice } from "../setup/draft.js";
import { keyFor } from "../setup/files.js";
import { Chart } from "./chart.js";
import { Code, showLine, useChecked, Verdict } from "./code.js";
import { SECTIONS, STARTERS } from "./templates.js";
import { unsavedAt, useUnsaved } from "./unsaved.js";

const BACK = { href: link("procedures"), label: "Procedures" };

/** `typed` keeps the text that it was made from, so that a colleague's change since then is noticed on saving. */
function useEditing(me, place, first) {
  const [opened, setOpened] = useState(first);
  const [typed, keep] = useUnsaved(me, place);
  const now = typed ?? { text: opened.text, was: opened.was, name: "" };
  function change(values) {
    const next = { ...now, ...values };
    keep(next.text === opened.text && !next.name ? null : next);
  }
  async function save(address, more) {
    const saved = await api.put(`files/agents/${address}`, { text: now.text, was: now.was, ...more });
    const latest = unsavedAt(me, place);
    setOpened(saved);
    keep(latest && latest.text !== now.text ? { ...latest, was: saved.was } : null);
    toast("Saved in the draft");
    return saved;
  }
  const discard = async () => (await ask({ title: "Discard what you typed?", verb: "Discard", text: "It has not been saved." })) && keep(null);
  return { ...now, opened, unsaved: Boolean(typed), change, save, discard, forget: () => keep(null) };
}

function Writing({ editing, checked, field, label, action, buttons, placeholder, children }) {
  const { run, busy, error } = action;
  const save = (event) => (event.preventDefault(), busy || run(action.save));
  // The faults stand above already, and a refusal that lists them would outlast their mending.
  const problem = error?.message.match(/^(Line \d+|In .+?): /) ? checked.faults.length > 0 && new Error("Not saved. Fix the faults first.") : error;
  return html`
    <form class="stack" onSubmit=${save} onKeyDown=${(event) => event.key === "s" && (event.ctrlKey || event.metaKey) && (event.preventDefault(), event.currentTarget.requestSubmit())}>
      ${children}
      <${Code} field=${field} label=${label} text=${editing.text} faults=${checked.faults} placeholder=${placeholder} onInput=${(text) => editing.change({ text })} />
      <${Verdict} checked=${checked} field=${field} />
      <${Problem} error=${problem} />
      <div class="actions">
        ${editing.unsaved && html`<span class="quiet grow unsaved">Not saved yet</span><${Button} look="plain" onClick=${editing.discard}>Discard<//>`}
        ${buttons}
        <button class="button primary" disabled=${busy}>Save</button>
      </div>
    </form>`;
}

function Drawing({ checked: { chart, stale, faults, text }, field }) {
  return html`
    <${Section} title="Flow chart" text=${chart && stale && "As it was before the fault."}>
      ${chart
        ? html`<div class=${classes({ stale })}><${Chart} boxes=${chart} faults=${stale ? [] : faults} onLine=${field && !stale && ((line) => showLine(field.current, line))} /></div>`
        : text === undefined
          ? html`<${Loading} />`
          : html`<${Empty} icon="list" title="Nothing to draw yet" text="It is drawn once the faults in its steps are mended." />`}
    <//>`;
}

function Removing({ about, was, onRemoved, onClose }) {
  async function remove({ back_to_built_in = false }) {
    await api(`files/agents/procedures/${about.name}/remove`, { was, back_to_built_in });
    onRemoved();
    toast("Removed from the draft");
    go("procedures");
  }
  return html`
    <${FormModal} title="Remove ${labelOf(about.name)}?" verb="Remove" look="danger" narrow action=${remove} onClose=${onClose}>
      <p>It leaves the draft. A text that was published stays among the agents file's versions.</p>
      ${about.origin === "copy" && html`<${Field} label="Use the built-in one again, with the same rules for approval" name="back_to_built_in" type="checkbox" value=${true} />`}
    <//>`;
}

const tryOut = ({ name, example, kind, agents }) => go("test", { procedure: name, say: example, kind, agent: agents.includes("default") ? null : agents[0] });

function Editor({ me, place, first, title }) {
  const editing = useEditing(me, place, first);
  const { about, was } = editing.opened;
  const [copying, setCopying] = useState(editing.unsaved);
  const name = about?.name ?? keyFor(editing.name, {});
  const checked = useChecked(`procedures/${name}`, editing.text);
  const action = useAction();
  const field = useRef();
  const [dialog, open] = useDialog();
  const isAction = about && was === null;
  const writable = !isAction || copying;
  const store = () => editing.save(`procedures/${name}`, { is_new: !about });
  const needsSaving = editing.unsaved || !about || (isAction && copying);
  async function save() {
    await store();
    // In place of the empty form, to which Back would otherwise lead.
    if (!about) location.replace(link("procedures", "edit", name));
  }
  function saveAndTry({ currentTarget: { form } }) {
    if (!form || form.reportValidity()) action.run(async () => tryOut(needsSaving ? (await store()).about : about));
  }
  const tryIt = html`<${Button} icon="play" disabled=${action.busy} onClick=${saveAndTry}>${needsSaving ? "Save and try it" : "Try it"}<//>`;
  const actions = writable
    ? was !== null && html`<${Button} icon="trash" onClick=${() => open((close) => html`<${Removing} about=${about} was=${was} onRemoved=${editing.forget} onClose=${close} />`)}>Remove<//>`
    : html`${about.on && tryIt}<${Button} icon="edit" look="primary" onClick=${() => setCopying(true)}>Copy and change it<//>`;
  return html`
    <${Page} title=${about ? labelOf(name) : title} text=${about?.description} wide=${writable} back=${BACK} actions=${actions}>
      <${DraftNotice} part="agents" />
      ${about && !about.agents.length && html`<${Notice} tone="warn">${about.on ? html`No agent may use it. Tick it for one under <a href=${link("agents")}>Agents</a>.` : html`It is off. Switch it on under <a href=${link("agents", "actions")}>Actions</a>.`}<//>`}
      ${isAction && copying && html`<${Notice} icon="edit">Once saved, this copy takes the place of the action, with the rules that it had. Later releases do not update it.<//>`}
      <div class=${writable ? "workbench" : ""}>
        ${writable &&
        html`<${Section}>
          <${Writing} editing=${editing} checked=${checked} field=${field} label="The procedure, in YAML" action=${{ ...action, save }} buttons=${tryIt}>
            ${!about &&
            html`<label class="field">Name<input class="input" required maxlength="36" pattern=".*[A-Za-z].*" placeholder="Send invoice" value=${editing.name} onInput=${({ target }) => editing.change({ name: target.value })} /></label>`}
          <//>
        <//>`}
        <${Drawing} checked=${checked} field=${writable && field} />
      </div>
      ${dialog}
    <//>`;
}

export const NewProcedure = ({ me, starter }) => html`<${Editor} me=${me} place="new/${starter}" title="New ${starter}" first=${{ text: STARTERS[starter], was: null }} />`;

export function Procedure({ me, name }) {
  const opened = useApi(`files/agents/procedures/${encodeURIComponent(name)}`);
  const place = `edit/${name}`;
  // What was typed stays within reach when a colleague has removed the procedure meanwhile.
  if (opened.error?.status === 404 && unsavedAt(me, place)) return html`<${Editor} me=${me} place=${place} first=${{ text: "", was: null, about: { name, agents: [name] } }} />`;
  return opened.value ? html`<${Editor} me=${me} place=${place} first=${opened.value} />` : html`<${Page} title=${labelOf(name)} back=${BACK}><${Loaded} of=${opened} /><//>`;
}

function SectionForm({ me, name, first }) {
  const editing = useEditing(me, name, first);
  const checked = useChecked(`sections/${name}`, editing.text);
  const { label, example } = SECTIONS[name];
  const action = { ...useAction(), save: () => editing.save(`sections/${name}`) };
  const begin = !editing.text && html`<${Button} onClick=${() => editing.change({ text: example })}>Begin with an example<//>`;
  return html`<${Writing} editing=${editing} checked=${checked} field=${useRef()} label="${label}, in YAML" action=${action} buttons=${begin} placeholder="None yet" />`;
}

export function SectionEditor({ me, name }) {
  const opened = useApi(`files/agents/sections/${name}`);
  return html`
    <${Section} title=${SECTIONS[name].label} text=${SECTIONS[name].text}>
      <${Loaded} of=${opened}>${(first) => html`<${SectionForm} me=${me} name=${name} first=${first} />`}<//>
    <//>`;
}
