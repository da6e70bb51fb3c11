/** What the desk hears from the server, and what it sends. Each class fires "change". */
import { Connection, newKey, request } from "../shared/net.js";
import { Log } from "../shared/transcript.js";

const RESEND_AFTER_MS = 2000;

const signedOut = () => dispatchEvent(new Event("signed-out"));

export const api = (path, body, options) =>
  request(`/desk/api/${path}`, body, options).catch((error) => {
    if (error.status === 401 && path !== "session") signedOut();
    throw error;
  });

class Feed extends EventTarget {
  dropped = false;
  error = null;
  #connection;

  start() {
    this.error = null;
    this.#connection = new Connection(() => `/desk/api/${this.address}`, {
      onDrop: () => this.set({ dropped: true }),
      onFrame: (frame) => {
        if (frame.type === "refused") this.#refused(frame);
        else this.take(frame);
        this.set({ dropped: false });
      },
    });
    return () => this.#connection.close();
  }

  set(changes) {
    Object.assign(this, changes).dispatchEvent(new Event("change"));
  }

  #refused(refusal) {
    this.#connection.close();
    this.error = refusal;
    if (refusal.code === "signed_out") signedOut();
  }
}

export class QueueFeed extends Feed {
  address = "queue";
  queue = null;

  take({ queue }) {
    this.queue = queue ?? this.queue;
  }
}

/** It outlives its view, so that a draft or an unsent message waits while the rep looks at another conversation. */
export class ConversationFeed extends Feed {
  log = new Log();
  brief = null;
  draft = "";
  unsent = [];
  #sending = false;

  constructor(id) {
    super();
    this.path = `conversations/${encodeURIComponent(id)}`;
  }

  get address() {
    return `${this.path}?after=${this.log.seq}`;
  }

  take({ event, brief }) {
    this.brief = brief ?? this.brief;
    if (!event) return;
    this.log.add(event);
    this.discard(event.key);
  }

  send(text, key = newKey()) {
    this.discard(key);
    this.set({ unsent: [...this.unsent, { key, text }] });
    this.#flush();
  }

  discard(key) {
    this.set({ unsent: this.unsent.filter((message) => message.key !== key) });
  }

  async #flush() {
    if (this.#sending) return;
    this.#sending = true;
    for (let next; (next = this.unsent.find(({ stored, failure }) => !stored && !failure)); ) {
      try {
        await api(`${this.path}/messages`, { key: next.key, text: next.text });
        next.stored = true;
      } catch (error) {
        if (error.status < 500) next.failure = error.message;
        else await new Promise((resolve) => setTimeout(resolve, RESEND_AFTER_MS));
      }
      this.set({});
    }
    this.#sending = false;
  }
}
