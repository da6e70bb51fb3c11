/** The open chat. */
import { Composer, Transcript, Unsent } from "../shared/transcript.js";
import { Avatar, Confirm, Empty, html, Icon, IconButton, Loading, Modal, useEffect, useLayoutEffect, useRef, useState } from "../shared/ui.js";

const ASK_FOR_A_PERSON = "I’d like to talk to a person.";
const FIELDS = {
  code: { placeholder: "Type your code", autocomplete: "one-time-code" },
  address: { placeholder: "Your email or phone number" },
};

export const VIEW = {
  reader: "customer",
  nameOf: ({ author, name }) => ({ customer: "You", assistant: "AI assistant", rep: name, system: "Notice" })[author],
  milestone: ({ kind, name }) =>
    ({ verified: "You are verified", queued: "Waiting for a person", rep_joined: `${name} joined the chat`, ended: "This chat has ended" })[kind],
};

function Header({ chat, onClose }) {
  const rep = chat.log.last("rep_joined")?.name;
  const status = rep ? `${rep} is with you` : chat.log.last("queued") ? "Waiting for a person" : "AI assistant";
  return html`
    <header class="row">
      <${Avatar} name=${rep} icon="spark" tone="good" />
      <div class="grow">
        <h2 class="clip">${chat.company || "Support"}</h2>
        <p class="quiet clip">${chat.state === "ended" ? "Chat ended" : status}</p>
      </div>
      ${chat.log.last("verified") && html`<span class="badge good"><${Icon} name="shield" />Verified</span>`}
      <${IconButton} icon="close" label="Close chat" onClick=${onClose} />
    </header>`;
}

function Trouble({ chat: { state, problem }, onRetry }) {
  if (state === "refused") {
    return html`<p class="notice bad" role="alert">
      <span class="grow">${problem.message}</span>
      <button class="button small" onClick=${problem.code === "bad_token" ? () => location.reload() : onRetry}>
        ${problem.code === "bad_token" ? "Reload" : "Try again"}
      </button>
    </p>`;
  }
  const text = problem?.message ?? (state === "dropped" && "Reconnecting… What you write will be sent.");
  return text && html`<p class="notice warn" role="status"><${Icon} name="clock" />${text}</p>`;
}

/** The customer's own page, which is handed the ticket by message so that no URL holds it. */
function Account({ chat, server, onClose }) {
  const frame = useRef();
  useLayoutEffect(() => {
    function answer({ source, origin, data }) {
      if (source !== frame.current.contentWindow || origin !== server.origin) return;
      if (data === "tellonce:ready") source.postMessage(chat.credentials, origin);
      if (data === "tellonce:close") onClose();
    }
    addEventListener("message", answer);
    return () => removeEventListener("message", answer);
  }, []);
  return html`<${Modal} title="Your data" look="account" onClose=${onClose}>
    <iframe ref=${frame} title="What we remember about you" src=${new URL("account", server).href} />
  <//>`;
}

function Conversation({ chat, field, onStart, onAccount, onEnd }) {
  const { log, state, unsent } = chat;
  const last = log.last("message");
  const ended = state === "ended";
  const withPeople = log.last("queued") || log.last("rep_joined");
  const settled = !ended && !log.last("rep_joined") && unsent.every((message) => message.failure);
  const expecting = settled && last?.author === "assistant" && last.expecting;
  const thinking = settled && state === "live" && !withPeople && last?.author === "customer";
  // A screen reader is told only what is new, and not the whole log each time that a page replays it.
  const heardUpTo = useRef(chat.read);
  const news = log.events.filter((event) => event.seq > heardUpTo.current && event.author !== "customer");
  useLayoutEffect(() => chat.markRead());

  function say(text, key) {
    chat.send(text, key);
    field.current?.focus();
  }
  function sendDraft(text) {
    chat.write("");
    say(text);
  }
  return html`
    <${Transcript} events=${log.events} view=${VIEW} label="Messages" live="off">
      ${unsent.map(({ key, text, failure }) => html`
        <${Unsent} key=${key} text=${text} failure=${failure} onRetry=${!ended && (() => say(text, key))} onDiscard=${() => chat.discard(key)} />`)}
      ${thinking && html`<div class="message first" aria-hidden="true"><p class="bubble dots"><i /><i /><i /></p></div>`}
      ${expecting === "yes_no" && html`
        <div class="row answers" role="group" aria-label="Quick answers">
          ${["Yes", "No"].map((answer) => html`<button class="chip" onClick=${() => say(answer)}>${answer}</button>`)}
        </div>`}
      ${!log.seq && state !== "refused" && html`<${Loading} />`}
    <//>
    <div class="unseen" aria-live="polite">
      ${news.slice(-3).map((event) => html`<p key=${event.seq}>${event.kind === "message" ? `${VIEW.nameOf(event)}: ${event.text}` : VIEW.milestone(event)}</p>`)}
    </div>
    <${Trouble} chat=${chat} onRetry=${onStart} />
    ${ended
      ? html`<button class="button primary again" onClick=${onStart}>Start a new chat</button>`
      : html`<${Composer} field=${field} label="Message" placeholder="Write a message" value=${chat.draft}
          onInput=${(draft) => chat.write(draft)} onSend=${sendDraft} ...${FIELDS[expecting]} />`}
    <footer class="row">
      ${!ended && !withPeople && html`<button class="button small plain" onClick=${() => say(ASK_FOR_A_PERSON)}><${Icon} name="person" />Talk to a person</button>`}
      ${!ended && log.last("verified") && html`<button class="button small plain" onClick=${onAccount}><${Icon} name="shield" />Your data</button>`}
      <button class="button small plain" onClick=${onEnd}><${Icon} name="leave" />${ended ? "Clear this chat" : "End chat"}</button>
    </footer>`;
}

export function Panel({ chat, server, modal, onClose }) {
  const dialog = useRef();
  const field = useRef();
  // A window belongs to the conversation that it was opened in, and goes with it.
  const [over, setOver] = useState(null);
  const showing = over?.log === chat.log && over.name;
  const show = (name) => () => setOver({ name, log: chat.log });
  const hide = () => setOver(null);
  useLayoutEffect(() => (modal ? dialog.current.showModal() : dialog.current.showPopover()), []);
  useEffect(() => (field.current ?? dialog.current).focus(), []);

  function end() {
    onClose();
    chat.clear();
  }
  function start() {
    chat.restart();
    requestAnimationFrame(() => field.current?.focus());
  }
  const onKeyDown = (event) => void (event.key === "Escape" && !event.isComposing && onClose());
  const bodies = {
    idle: html`<${Empty} icon="chat" title="No chat is open" text="Nothing of the last one is left in this browser.">
      <button class="button primary" onClick=${start}>Start a chat</button>
    <//>`,
    stale: html`<${Empty} icon="person" title="Your sign-in changed in another tab" text="Reload this page to chat here.">
      <button class="button primary" onClick=${() => location.reload()}>Reload</button>
    <//>`,
  };
  return html`
    <dialog ref=${dialog} popover="manual" class="panel" aria-label="Support chat" tabindex="-1" onKeyDown=${onKeyDown} onClose=${onClose}>
      <${Header} chat=${chat} onClose=${onClose} />
      ${bodies[chat.state] ?? html`<${Conversation} key=${chat.log} chat=${chat} field=${field} onStart=${start} onAccount=${show("account")}
        onEnd=${chat.state === "ended" ? end : show("end")} />`}
    </dialog>
    ${showing === "account" && html`<${Account} chat=${chat} server=${server} onClose=${hide} />`}
    ${showing === "end" && html`<${Confirm} title="End this chat?" verb="End and clear" action=${end} onClose=${hide}>
      <p>It is removed from this browser, along with anything you have not sent.</p>
    <//>`}`;
}
