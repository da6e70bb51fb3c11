/** Passing a conversation to a colleague or a team, which is also how a supervisor reassigns one. */
import { Field, FormModal } from "../shared/forms.js";
import { Avatar, html, useState } from "../shared/ui.js";
import { api, pathOf } from "./feeds.js";
import { Face } from "./rail.js";
import { marked } from "./removal.js";
import { nameOf, PRESENCES } from "./words.js";

const Choice = ({ value, title, note, first, children }) => html`
  <label class="row choice">
    <input type="radio" name="target" value=${value} required autofocus=${first} />${children}
    <span class="grow">${title}</span><span class="quiet">${note}</span>
  </label>`;

export function Transfer({ entry, feed, snapshot, onDone, onClose }) {
  const room = (rep) => (rep.presence === "available" ? rep.capacity - rep.load : -Infinity);
  const online = snapshot.reps.filter((rep) => rep.presence !== "offline" && rep.id !== entry.holder);
  const colleagues = online.toSorted((one, other) => room(other) - room(one) || 0);
  const [removal, setRemoval] = useState();
  async function transfer({ target, note, secrets }) {
    const [kind, id] = target.split(":");
    feed?.requireAllSent();
    try {
      await api(`${pathOf(entry.conversation)}/transfer`, { [kind]: id, note, secrets });
    } catch (error) {
      if (error.answer?.removal) setRemoval(error.answer.removal);
      throw error;
    }
    onDone(`Passed to ${kind === "team" ? snapshot.teams[id] : colleagues.find((rep) => rep.id === id).name}`);
  }
  return html`
    <${FormModal} title="Pass ${nameOf(entry)} on" verb="Transfer" action=${transfer} onClose=${onClose}>
      <fieldset>
        <legend>To a colleague</legend>
        ${colleagues.length === 0 && html`<p class="quiet">Nobody else is online.</p>`}
        ${colleagues.map((rep, index) => html`<${Choice} key=${rep.id} value="to:${rep.id}" title=${rep.name} first=${!index}
          note="${rep.in_a_call ? "In a call" : PRESENCES[rep.presence][0]} · ${rep.load} of ${rep.capacity}"><${Face} rep=${rep} /><//>`)}
      </fieldset>
      <fieldset>
        <legend>Or to a team’s queue</legend>
        ${Object.entries(snapshot.teams).map(([team, label], index) => html`<${Choice} key=${team} value="team:${team}" title=${label} first=${!index && !colleagues.length}
          note="${online.filter((rep) => rep.presence === "available" && rep.teams.includes(team)).length} available"><${Avatar} icon="people" /><//>`)}
      </fieldset>
      <${Field} label="Private note" name="note" type="textarea" rows="2" maxlength="4000" hint="They get the brief anyway. Add only what it cannot know."
        onInput=${() => setRemoval()} />
      ${removal && html`
        <fieldset>
          <legend>Part of the note would be removed</legend>
          <p dir="auto">${marked(removal.text)}</p>
          <label class="check"><input type="radio" name="secrets" value="remove" required />Save it as shown</label>
          ${removal.may_keep && html`<label class="check"><input type="radio" name="secrets" value="keep" />Save it as I wrote it</label>`}
        </fieldset>`}
    <//>`;
}
