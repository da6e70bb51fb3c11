/** One conversation at the desk: its transcript beside its brief, and what the rep can do with it. */
import { Composer, Transcript, Unsent } from "../shared/transcript.js";
import { Avatar, Confirm, Empty, html, Icon, IconButton, Loading, Problem, useAction, useChanges, useEffect, useRef, useState } from "../shared/ui.js";
import { Brief } from "./brief.js";
import { api } from "./feeds.js";
import { Badges, nameOf } from "./queue.js";

const viewOf = (entry) => ({
  reader: "rep",
  nameOf: ({ author, name }) => ({ customer: nameOf(entry), assistant: "AI assistant", rep: name, system: "Notice" })[author],
  milestone: ({ kind, name }) =>
    ({ verified: "Proved who they are", queued: "Joined the queue", rep_joined: `${name} took over`, ended: "The conversation ended" })[kind],
});

function Reply({ entry, feed, field }) {
  const note = (icon, text) => html`<p class="notice"><${Icon} name=${icon} />${text}</p>`;
  if (!entry.mine && entry.held_by) return note("person", `${entry.held_by} has this conversation.`);
  if (entry.ended) return note("leave", "They have left. Follow up by their details in the brief, then finish.");
  if (!entry.mine) return note("spark", "The assistant answers until you take over.");
  function send(text) {
    feed.set({ draft: "" });
    feed.send(text);
  }
  const placeholder = entry.channel === "phone" ? "What you type is spoken to the caller" : `Reply to ${nameOf(entry)}`;
  return html`<${Composer} field=${field} label="Reply" placeholder=${placeholder} value=${feed.draft} onInput=${(draft) => feed.set({ draft })} onSend=${send} />`;
}

export function Conversation({ entry, feed, onBack }) {
  const [pane, setPane] = useState(entry.mine ? "transcript" : "brief");
  const [finishing, setFinishing] = useState(false);
  const { run, busy, error } = useAction();
  const heading = useRef();
  const field = useRef();
  useChanges(feed);
  useEffect(() => feed.start(), [feed]);
  useEffect(() => (field.current ?? heading.current).focus(), [entry.mine, pane === "transcript" && entry.mine]);

  const view = viewOf(entry);
  const claim = () => run(() => api(`${feed.path}/claim`, {}).then(() => setPane("transcript")));
  const finish = () => api(`${feed.path}/finish`, {}).then(onBack);
  return html`
    <main class="work">
      <header class="row">
        <span class="back"><${IconButton} icon="back" label="Back to the queue" onClick=${onBack} /></span>
        <${Avatar} name=${entry.name} />
        <div class="grow row wrap"><h1 ref=${heading} class="clip" tabindex="-1">${nameOf(entry)}</h1><span class="row badges"><${Badges} entry=${entry} /></span></div>
        ${!entry.held_by && html`<button class="button primary" disabled=${busy} onClick=${claim}>Take over</button>`}
        ${entry.mine && html`<button class="button" onClick=${() => setFinishing(true)}><${Icon} name="check" />Finish</button>`}
      </header>
      <${Problem} error=${error} />
      ${feed.dropped && html`<p class="notice warn" role="status"><${Icon} name="clock" />Reconnecting… What you write will be sent.</p>`}
      <div class="row switcher">
        ${[["brief", "Brief"], ["transcript", "Conversation"]].map(([name, label]) => html`
          <button aria-pressed=${pane === name} onClick=${() => setPane(name)}>${label}</button>`)}
      </div>
      ${feed.error
        ? html`<${Empty} icon="alert" tone="bad" title="This conversation cannot be shown" text=${feed.error.message} />`
        : html`<div class="panes" data-pane=${pane}>
            <div class="talk">
              ${feed.log.seq
                ? html`<${Transcript} events=${feed.log.events} view=${view} label="Transcript">
                    ${feed.unsent.map(({ key, text, failure }) => html`
                      <${Unsent} key=${key} text=${text} failure=${failure} onRetry=${() => feed.send(text, key)} onDiscard=${() => feed.discard(key)} />`)}
                  <//>`
                : html`<${Loading} />`}
              <${Reply} entry=${entry} feed=${feed} field=${field} />
            </div>
            <${Brief} feed=${feed} view=${view} />
          </div>`}
      ${finishing && html`<${Confirm} title="Finish this conversation?" verb="Finish" look="primary" action=${finish} onClose=${() => setFinishing(false)}>
        <p>${entry.ended ? "It leaves the queue." : `It ends for the customer too${entry.channel === "phone" ? ", and the call is hung up" : ""}.`}</p>
      <//>`}
    </main>`;
}
