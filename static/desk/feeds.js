/** What the desk hears from the server, and what it sends. Each class fires "change". */
import { checkSize } from "../shared/files.js";
import { Connection, newKey } from "../shared/net.js";
import { toast } from "../shared/parts.js";
import { Log, TypingSignal } from "../shared/transcript.js";
import { actingAs, staffRequest, whenSignedIn } from "../shared/session.js";
import { DraftStore } from "./drafts.js";

const RESEND_AFTER_MS = 2000;
const TRIES_FOR_A_FILE = 3;
const STILL_MEANT_MS = 10 * 60_000;

export const api = (path, body, options) => staffRequest(`/desk/api/${path}`, body, options);

api.put = (path, body) => api(path, body, { method: "PUT" });
api.delete = (path, body = null) => api(path, body, { method: "DELETE" });

export const pathOf = (conversation) => `conversations/${encodeURIComponent(conversation)}`;

class Feed extends EventTarget {
  dropped = false;
  error = null;
  #connection;

  start() {
    this.error = null;
    this.#connection = new Connection(() => `/desk/api/${this.address}${this.address.includes("?") ? "&" : "?"}as=${actingAs()}`, {
      onDrop: () => this.set({ dropped: true }),
      onFrame: (frame) => {
        if (frame.type === "refused") this.#refused(frame);
        else this.take(frame);
        this.set({ dropped: false });
      },
    });
    return () => {
      this.#connection.close();
      this.#connection = null;
    };
  }

  set(changes) {
    Object.assign(this, changes).dispatchEvent(new Event("change"));
  }

  #refused(refusal) {
    const connection = this.#connection;
    connection.close();
    if (refusal.code === "signed_out") whenSignedIn().then(() => this.#connection === connection && this.start());
    else this.error = refusal;
  }
}

export class QueueFeed extends Feed {
  address = "queue";
  queue = null;
  snapshot = null;

  take({ queue = this.queue, snapshot = this.snapshot }) {
    Object.assign(this, { queue, snapshot });
  }
}

/** It outlives its view, so that a draft or an unsent message waits while the rep looks at another conversation. */
export class ConversationFeed extends Feed {
  log = new Log();
  brief = null;
  state = null;
  typing = false;
  /** What the field is for: "reply" or "note". Each has its own draft, so that a note is never sent as a reply. */
  mode = "reply";
  drafts = { reply: "", note: "" };
  unsent = [];
  translating = false;
  /** By the numbers of their messages. */
  translations = new Map();
  /** The rep has asked for the conversation, and may write before the server has answered. */
  claiming = false;
  #claimed = null;
  #sending = false;
  #read = 0;
  #signal = new TypingSignal((on) => api(`${this.path}/typing`, { on }).catch(() => null));

  #store;
  #key;
  #closed = false;

  constructor(id, rep) {
    super();
    this.#store = new DraftStore(rep, id);
    this.id = id;
    this.path = pathOf(id);
  }

  get address() {
    return `${this.path}?after=${this.log.seq}`;
  }

  get holdsWork() {
    return Boolean(this.unsent.some(({ stored }) => !stored) || this.drafts.reply || this.drafts.note);
  }

  /** Throws while a message has yet to reach the server, which would refuse it once the conversation has left the rep. */
  requireAllSent() {
    if (this.unsent.some(({ stored, failure }) => !stored && !failure)) throw new Error("Something that you wrote is still on its way. Wait until it has been sent.");
  }

  /** A reload would lose something. */
  get isAtRisk() {
    return this.#store.failed ? this.holdsWork : this.unsent.some(({ file, stored }) => file && !stored);
  }

  /** Take up what an earlier page left. A message that has lain for long waits for the rep to send it again. */
  async restore(key) {
    if (key === this.#key) return;
    // The key changes when the customer is erased. Another tab may have written under the new one already.
    if (this.#key && this.holdsWork) toast("A conversation was erased, and with it what you had not sent in it.", "bad");
    if (this.#key) this.#dropCopy();
    this.#key = key;
    for (const { name, value, at } of (await this.#store.unlock(key)).sort((one, other) => one.at - other.at)) {
      if (name in this.drafts) this.drafts = { ...this.drafts, [name]: this.drafts[name] || value };
      else if (this.#hasArrived(name)) this.#store.write(name, null);
      else this.unsent = [...this.unsent, { ...(Date.now() - at > STILL_MEANT_MS && { failure: "The page was closed before it went." }), ...value }];
    }
    this.set({});
    this.#flush();
  }

  /** Another tab has changed this key of the storage. */
  async follow(stored) {
    const entry = await this.#store.read(stored).catch(() => null);
    if (!entry) return;
    if (entry.name in this.drafts) this.set({ drafts: { ...this.drafts, [entry.name]: entry.value ?? "" } });
    else if (!entry.value) this.set({ unsent: this.unsent.filter(({ key }) => key !== entry.name) });
  }

  /** Drop all that was typed here, from the page and from the browser. */
  dropWork() {
    this.#store.clear();
    this.#dropCopy();
  }

  #dropCopy() {
    this.translations.clear();
    this.set({ drafts: { reply: "", note: "" }, unsent: [] });
  }

  /** Its rep has left the page, so nothing more may be sent. */
  close() {
    this.#closed = true;
  }

  start() {
    // Words that are erased after the end are announced by no event.
    if (this.log.last("ended")) this.log = new Log();
    this.claiming = false;
    return super.start();
  }

  take({ type, event, brief = this.brief, state = this.state, typing = this.typing }) {
    Object.assign(this, { brief, state, typing: typing && event?.author !== "customer" });
    if (event) this.log.add(event);
    if (state?.entry.held_by || state?.entry.status === "closed") this.claiming = false;
    if (type === "state") this.restore(state.draft_key);
    for (const { key } of this.unsent) if (this.#hasArrived(key)) this.discard(key);
  }

  async claim() {
    this.set({ claiming: true });
    const asked = api(`${this.path}/claim`, {});
    this.#claimed = asked.catch(() => this.set({ claiming: false }));
    await asked;
  }

  write(mode, text) {
    this.set({ drafts: { ...this.drafts, [mode]: text } });
    this.#store.write(mode, text);
    const { mine, channel, ended } = this.state.entry;
    if (mode !== "reply" || channel !== "chat" || ended) return;
    if (mine) this.#signal.update(text);
    else if (this.claiming) this.#claimed.then(() => this.#signal.update(text));
  }

  markRead() {
    if (this.log.seq <= this.#read) return;
    this.#read = this.log.seq;
    api(`${this.path}/read`, { seq: this.#read }).catch(() => (this.#read = 0));
  }

  /** `mode` is "reply", "note" or "file". `secrets` is "remove" or "keep" once the rep has seen a removal. */
  send({ mode, text, file, key = newKey(), secrets = "ask" }) {
    this.discard(key);
    this.set({ unsent: [...this.unsent, { key, mode, text, file, secrets, tries: 0 }] });
    if (!file) this.#store.write(key, { key, mode, text, secrets });
    this.#flush();
  }

  discard(key) {
    this.#store.write(key, null);
    this.set({ unsent: this.unsent.filter((message) => message.key !== key) });
  }

  /** Puts an unsent text back into the field, before whatever has been typed since. */
  edit({ key, mode, text }) {
    this.discard(key);
    this.set({ mode });
    this.write(mode, [text, this.drafts[mode]].filter(Boolean).join("\n"));
  }

  #hasArrived(key) {
    return [...this.log.events, ...(this.state?.notes ?? [])].some((one) => one.key === key);
  }

  #post({ mode, key, text, file, secrets }) {
    if (!file) return api(`${this.path}/${mode === "note" ? "notes" : "messages"}`, { key, text, secrets });
    checkSize(file);
    return api(`${this.path}/files?${new URLSearchParams({ key, name: file.name, secrets })}`, file);
  }

  async #flush() {
    if (this.#sending) return;
    this.#sending = true;
    for (let next; !this.#closed && (next = this.unsent.find(({ stored, failure }) => !stored && !failure)); ) {
      try {
        await this.#claimed;
        await this.#post(next);
        next.stored = true;
        this.#store.write(next.key, null);
      } catch (error) {
        if (error.back) await this.#waitForSignIn(error.back);
        // A file that cannot be read looks like a lost connection, and must not hold up the words behind it for ever.
        else if (error.status < 500 || (next.file && ++next.tries >= TRIES_FOR_A_FILE)) this.#fail(next, error);
        else await new Promise((resolve) => setTimeout(resolve, RESEND_AFTER_MS));
      }
      this.set({});
    }
    this.#sending = false;
  }

  async #waitForSignIn(back) {
    const since = Date.now();
    await back;
    if (Date.now() - since <= STILL_MEANT_MS) return;
    for (const message of this.unsent) if (!message.stored && !message.failure) this.#fail(message, new Error("Your session ended before it went."));
  }

  #fail(message, error) {
    Object.assign(message, { failure: error.message, removal: error.answer?.removal });
    if (!message.file) this.#store.write(message.key, message);
    if (location.hash !== `#${this.id}`) toast(`A message in another conversation was not sent. ${error.message}`, "bad");
  }
}
