/** A phone on the page, and the inbox that stands in for its text messages and mail. */
import { start } from "../phone/call.js";
import { timeOf } from "../shared/format.js";
import { request } from "../shared/net.js";
import { Composer, Transcript, Unsent } from "../shared/transcript.js";
import { Avatar, Empty, html, Icon, IconButton, Loading, Problem, useEffect, useNow, useState } from "../shared/ui.js";

const KEYS = [..."123456789*0#"];
const INBOX_EVERY_MS = 1000;
const PAUSE_MS = 600;
const NO_REPLY_MS = 5000;
const LEAST_MS_A_CHARACTER = 50;
const VIEW = {
  reader: "customer",
  nameOf: ({ author, name }) => ({ customer: "You", assistant: "AI assistant", rep: name })[author],
  milestone: ({ kind, name }) =>
    ({ verified: "You are verified", queued: "Waiting for a person", rep_joined: `${name} joined the call`, ended: "The call has ended" })[kind],
};

/** One call after another, and what the page shows of the latest. Fires "change". */
export class Phone extends EventTarget {
  call = null;
  /** What was clicked while the far end was talking: `{ label, act }`. */
  waiting = [];
  #lines = new Map();
  #quiet = false;
  #timer;
  #unheardMs = 0;
  #speakingSince = 0;

  constructor({ tenant, customers }) {
    super();
    Object.assign(this, { tenant, from: customers[0].phone });
  }

  get captions() {
    return [...this.#lines].map(([seq, line]) => ({ seq, ...line }));
  }

  dial() {
    if (this.call) return;
    this.#lines.clear();
    const call = start({ tenant: this.tenant, from: this.from || null, onEvent: (event) => this.#take(event) });
    this.#quietAfter(NO_REPLY_MS);
    this.set({ call, waiting: [], since: null, keyed: "", muted: false, speaking: false, microphone: null, problem: "", expecting: "" });
  }

  press(keys) {
    for (const key of keys) this.call.press(key);
    this.set({ keyed: (this.keyed + keys).slice(-12) });
  }

  /** Act once the far end has finished. A click is quicker than speech, and would cut off what the tour is showing. */
  inTurn(label, act) {
    if (this.waiting.some((turn) => turn.label === label)) return;
    this.set({ waiting: [...this.waiting, { label, act }] });
    if (this.#quiet) this.#takeTurn();
  }

  mute(muted) {
    this.call.mute(muted);
    this.set({ muted });
  }

  set(changes) {
    Object.assign(this, changes).dispatchEvent(new Event("change"));
  }

  #quietAfter(pause) {
    this.#quiet = false;
    clearTimeout(this.#timer);
    if (pause) this.#timer = setTimeout(() => this.#takeTurn(), pause);
  }

  // A slow machine pauses between sentences, so a silence ends a reply only once its caption can have been read out.
  #hear(speaking) {
    if (speaking) this.#speakingSince = Date.now();
    else if (this.speaking) this.#unheardMs -= Date.now() - this.#speakingSince;
    this.#quietAfter(speaking ? null : this.#unheardMs > 0 ? NO_REPLY_MS : PAUSE_MS);
  }

  #takeTurn() {
    const [next, ...waiting] = this.waiting;
    this.#quiet = true;
    if (!next) return;
    this.#quietAfter(NO_REPLY_MS);
    this.set({ waiting });
    next.act();
  }

  #take({ type, ...event }) {
    const { id, speaker, name, text } = event;
    if (type === "speaking") this.#hear(event.on);
    if (type === "caption" && !this.#lines.has(id)) this.#unheardMs = speaker === "caller" ? 0 : text.length * LEAST_MS_A_CHARACTER;
    if (type === "caption" && !text) this.#lines.delete(id);
    else if (type === "caption") this.#lines.set(id, { kind: "message", author: speaker === "caller" ? "customer" : speaker, name, text });
    else if (type === "status" || type === "ended") this.#lines.set(`note ${this.#lines.size}`, { kind: event.status ?? type, name });
    this.set({
      connected: { since: Date.now() },
      caption: { keyed: "" },
      microphone: { microphone: event },
      expecting: { expecting: event.answer },
      speaking: { speaking: event.on },
      error: { problem: event.message },
      ended: { call: null, waiting: [], speaking: false, keyed: "", problem: event.reason },
    }[type]);
  }
}

export function Duration({ since }) {
  const seconds = Math.max(0, Math.floor((useNow() - since) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function Handset({ phone, company }) {
  const { call, since, muted } = phone;
  const onKeyDown = ({ key, target }) => void (call && KEYS.includes(key) && target.tagName !== "SELECT" && phone.press(key));
  return html`
    <section class="card handset" aria-label="Phone" onKeyDown=${onKeyDown}>
      <span class=${phone.speaking ? "speaking" : ""}><${Avatar} name=${company.name} tone="good" /></span>
      <h2>${company.name}</h2>
      <p class="quiet display">${phone.keyed || (since && call ? html`<${Duration} since=${since} />` : call ? "Calling…" : "Support line")}</p>
      <div class="keypad" role="group" aria-label="Keypad">
        ${KEYS.map((key) => html`<button disabled=${!call} onClick=${() => phone.press(key)}>${key}</button>`)}
      </div>
      <div class="row controls">
        <button class="button ${call ? "danger" : "primary"}" onClick=${() => (call ? call.hangUp() : phone.dial())}>
          <${Icon} name="phone" />${call ? "Hang up" : "Call"}
        </button>
        ${call && phone.microphone?.on && html`<${IconButton} look="" icon=${muted ? "muted" : "mic"} label="Mute" aria-pressed=${muted} onClick=${() => phone.mute(!muted)} />`}
      </div>
      <label class="field"><span class="quiet">Calling from</span>
        <select class="input" value=${phone.from} disabled=${Boolean(call)} onChange=${({ target }) => phone.set({ from: target.value })}>
          ${company.customers.map(({ name, phone: number }) => html`<option value=${number}>${name}’s phone</option>`)}
          <option value="">A withheld number</option>
        </select>
      </label>
    </section>`;
}

function Captions({ phone }) {
  const [draft, setDraft] = useState("");
  const { call, captions, microphone, problem } = phone;
  function say(text) {
    call.say(text);
    setDraft("");
  }
  return html`
    <section class="card captions" aria-label="Captions">
      <h2 class="eyebrow">Captions</h2>
      ${captions.length
        ? html`<${Transcript} events=${captions} view=${VIEW} label="What is said">
            ${phone.waiting.map(({ label }) => html`<${Unsent} key=${label} text=${label} note="Waiting for your turn…" />`)}
          <//>`
        : call
          ? html`<${Loading} />`
          : html`<${Empty} icon="phone" title="No call yet" text="Press Call and speak. Without a microphone, type what you would say." />`}
      ${call && microphone?.on === false && html`<p class="notice"><${Icon} name="muted" />${microphone.reason}</p>`}
      <${Problem} error=${problem && { message: problem }} />
      ${call && html`<${Composer} label="Type what you would say" value=${draft} onInput=${setDraft} onSend=${say} />`}
    </section>`;
}

export function useInbox() {
  const [inbox, setInbox] = useState({});
  useEffect(() => {
    const look = () => request("/demo/inbox").then((letters) => setInbox({ letters }), (error) => setInbox({ error }));
    const timer = setInterval(() => document.hidden || look(), INBOX_EVERY_MS);
    look();
    return () => clearInterval(timer);
  }, []);
  return inbox;
}

export const Letter = ({ letter: { to, text, at } }) => html`
  <div class="grow">
    <p class="row quiet"><${Icon} name=${to.includes("@") ? "mail" : "chat"} /><span class="grow clip">To ${to}</span>${timeOf(at)}</p>
    <p>${text.split(/(\b\d{6}\b)/).map((part, index) => (index % 2 ? html`<b class="code">${part}</b>` : part))}</p>
  </div>`;

function Inbox({ inbox: { letters, error }, phone }) {
  return html`
    <section class="card inbox" aria-label="Inbox">
      <h2 class="eyebrow">Texts and mail</h2>
      <${Problem} error=${error} />
      <div role="log" aria-label="Texts and mail received" tabindex="0">
        ${letters?.length === 0 && html`<p class="quiet">One-time codes arrive here. The demo sends nothing outside.</p>`}
        ${letters?.map((letter, index) => html`<article key=${letter.number} class="row letter">
          <${Letter} letter=${letter} />
          ${index === 0 && phone.call && phone.expecting === "code" && letter.code && html`<button class="button small" onClick=${() => phone.inTurn(letter.code, () => phone.press(letter.code))}>Key it in</button>`}
        </article>`)}
      </div>
    </section>`;
}

export const Softphone = ({ phone, company, inbox }) => html`
  <div class="softphone">
    ${company.voice
      ? html`<${Handset} phone=${phone} company=${company} /><${Captions} phone=${phone} />`
      : html`<div class="card captions silent"><${Empty} icon="muted" title="The phone line is off" text="Start the demo without TELLONCE_VOICE=false to make calls." /></div>`}
    <${Inbox} inbox=${inbox} phone=${phone} />
  </div>`;
