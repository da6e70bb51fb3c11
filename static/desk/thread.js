/** The transcript as staff see it: with private notes, the conversation's moves, and what became of late replies. */
import { momentOf, timeOf } from "../shared/format.js";
import { toast } from "../shared/parts.js";
import { Transcript, Typing, Unsent } from "../shared/transcript.js";
import { Confirm, html, Icon, Loading, Pending, useLoaded, useState } from "../shared/ui.js";
import { api, pathOf } from "./feeds.js";
import { Noticed } from "./promises.js";
import { Removal } from "./removal.js";
import { Translated } from "./translation.js";
import { outcomeOf, supervises } from "./words.js";

const VIA = { email: "mail", sms: "text" };

export const viewOf = (customer) => ({
  reader: "rep",
  nameOf: ({ author, name }) => ({ customer, assistant: "AI assistant", rep: name, system: "Notice" })[author],
  milestone: ({ kind, name }) =>
    ({
      verified: "Identity verified",
      signed_out: "No longer verified. What was said before is on the customer’s record.",
      queued: "Joined the queue",
      rep_joined: `${name} took over`,
      rep_left: name ? `${name} left` : "Left the queue",
      slower: "Asked for slower speech",
      call_in: "Asked to continue by phone",
      ended: "The conversation ended",
    })[kind],
  file: (event) => api(`${pathOf(event.conversation)}/files/${event.seq}`, null, { blob: true }),
});

/** The moves that leave no mark in the log. */
const moveOf = ({ kind, staff_name: staff, by_name: by, detail }) =>
  ({
    transferred: `${by ? `${by} passed it` : "Passed"} to ${staff}`,
    became_message: "Taken as a message",
    sent_outside: `Sent to ${detail}`,
    merged: "Took the place of an earlier conversation in the queue",
    callback_booked: "A callback was booked",
    called_back: `${by} called back`,
    code_sent: `${by} sent a code`,
    code_refused: "They gave a code that was not accepted",
    checklist: `${by} went through the checklist`,
    handed_back: `${by ?? "Somebody"} handed back to the assistant`,
    reopened: `${by} reopened it`,
    snoozed: `${by} snoozed it`,
    woken: "No longer snoozed",
    closed: detail && `${by ? `Closed by ${by}` : "Closed"}: ${outcomeOf(detail).toLowerCase()}`,
  })[kind];

const Note = ({ note, onDelete }) => html`
  <div class="message first mine private">
    <span class="byline">
      <${Icon} name="lock" /><b>${note.kind === "wrap_up" ? "Wrap-up" : "Private note"} by ${note.name}</b>${" · "}
      <time datetime=${note.at} title=${momentOf(note.at)}>${timeOf(note.at)}</time>
      ${onDelete && html` · <button class="link" onClick=${onDelete}>Delete</button>`}
    </span>
    <p class="bubble" dir="auto">${note.text}</p>
  </div>`;

function Delivery({ followUp: { id, status, via, failure, send_at: at }, entry }) {
  if (status === "failed") {
    const retry = () => api(`matters/${id}`, { accept: true }).catch((error) => toast(error.message, "bad"));
    return html`<p class="delivery failure">Not delivered. ${failure} <button class="link" onClick=${retry}>Send again</button></p>`;
  }
  const waits = status === "due" || status === "sending";
  if (waits && entry.gone_since) return html`<p class="delivery byline">Not seen yet</p>`;
  const due = entry.ended && waits;
  const text = status === "sent" ? `Sent by ${VIA[via]}` : due && `Goes out by mail or text${new Date(at) - Date.now() > 60_000 ? ` at ${timeOf(at)}` : ""}`;
  return text && html`<p class="delivery byline">${text}</p>`;
}

function MailText({ path }) {
  const mail = useLoaded(() => api(path), [path]);
  return mail.value ? html`<p class="bubble" dir="auto">${mail.value}</p>` : html`<${Pending} of=${mail} />`;
}

function WholeMail({ path }) {
  const [open, setOpen] = useState(false);
  return html`
    <div class="message">
      <span class="byline"><button class="link" aria-expanded=${open} onClick=${() => setOpen(!open)}>${open ? "Hide" : "Show"} the whole mail</button></span>
      ${open && html`<${MailText} path=${path} />`}
    </div>`;
}

export function Thread({ feed, view, rep, translations }) {
  const { log, state, unsent } = feed;
  const [deleting, setDeleting] = useState(null);
  if (!log.seq) return html`<${Loading} />`;
  function after(event, next) {
    const notes = state.notes.filter((note) => note.after >= event.seq && !(note.after >= next?.seq));
    const moves = state.moves.filter((move) => moveOf(move) && new Date(move.at) >= new Date(event.at) && !(new Date(move.at) >= new Date(next?.at)));
    const followUp = state.follow_ups.find(({ subject }) => subject === event.id);
    const mayDelete = (note) => note.kind === "note" && (note.staff === rep.id || supervises(rep));
    const translation = translations.of(event);
    return [
      translation && html`<${Translated} key="translated-${event.seq}" translation=${translation} mine=${event.author !== "customer"} />`,
      event.text && state.whole_mails.includes(event.seq) && html`<${WholeMail} key="mail-${event.seq}" path="${feed.path}/mails/${event.seq}" />`,
      ...state.promises.filter(({ source, staff }) => source === event.id && (staff || event.author === "rep")).map((promise) =>
        html`<${Noticed} key=${promise.id} feed=${feed} promise=${promise} mayChange=${promise.staff === rep.id || supervises(rep)} />`),
      followUp && html`<${Delivery} followUp=${followUp} entry=${state.entry} />`,
      ...[...notes, ...moves].sort((one, other) => new Date(one.at) - new Date(other.at)).map((item) =>
        item.id
          ? html`<${Note} key=${item.id} note=${item} onDelete=${mayDelete(item) && (() => setDeleting(item))} />`
          : html`<p class="milestone">${moveOf(item)}</p>`),
    ];
  }
  return html`
    <${Transcript} events=${log.events} view=${view} after=${after} label="Transcript">
      ${unsent.map((message) => message.removal ? html`<${Removal} key=${message.key} feed=${feed} message=${message} />` : html`
        <${Unsent} key=${message.key} text=${message.file?.name ?? message.text} failure=${message.failure} note=${message.mode === "note" ? "Saving the note…" : undefined}
          onRetry=${() => feed.send(message)} onDiscard=${() => feed.discard(message.key)} />`)}
      ${feed.typing && !state.entry.ended && html`<${Typing} label="${view.nameOf({ author: "customer" })} is typing" />`}
    <//>
    ${deleting && html`<${Confirm} title="Delete this note?" verb="Delete" action=${() => api.delete(`${feed.path}/notes/${deleting.id}`)} onClose=${() => setDeleting(null)}>
      <p class="quiet">${deleting.text}</p>
    <//>`}`;
}
