/** A rep's voice on one call at a time. It outlives any view, so a rep can look at another conversation. Fires "change". */
import { actingAs } from "../shared/session.js";
import { createVoice, openMicrophone } from "./audio.js";

const REJOINS = 3;
const REJOIN_AFTER_MS = 700;
// Lost on the way, or closed by a server that is restarting.
const WORTH_REJOINING = [1001, 1006, 1012];

export class Headset extends EventTarget {
  /** `{ conversation, placed, since, muted }`. `since` is null until the two can hear each other. */
  call = null;
  /** `{ conversation, message }`, about the last call. */
  problem = null;
  #socket;
  #context;
  #microphone;
  #voice;
  #stay = (event) => event.isTrusted && event.preventDefault();

  /** Call it from a click. With `placed` the customer is rung, but only once the microphone is open. */
  async join(conversation, { placed = false } = {}) {
    if (this.call) return;
    const call = { conversation, placed, since: null, muted: false };
    this.#context = new AudioContext();
    addEventListener("beforeunload", this.#stay);
    this.#set({ call, problem: null });
    try {
      const microphone = await openMicrophone(this.#context, (why) => this.call === call && this.leave(why));
      if (this.call !== call) return microphone.close();
      this.#microphone = microphone;
      this.#connect(call, placed ? 0 : REJOINS);
    } catch (error) {
      if (this.call === call) this.leave(error.message);
    }
  }

  mute(muted) {
    this.call.muted = muted;
    this.#set();
  }

  /** A call that the rep placed ends. A caller's own goes on without their voice. */
  leave(message = "") {
    if (!this.call) return;
    removeEventListener("beforeunload", this.#stay);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close(1000);
    for (const part of [this.#microphone, this.#voice, this.#context]) part?.close();
    this.#socket = this.#microphone = this.#voice = null;
    this.#set({ call: null, problem: message ? { conversation: this.call.conversation, message } : null });
  }

  #connect(call, rejoins) {
    const url = new URL(`/desk/api/calls/${encodeURIComponent(call.conversation)}/audio?dial=${call.placed}&as=${actingAs()}`, location);
    const socket = (this.#socket = new WebSocket(url.href.replace(/^http/, "ws")));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) return this.#voice?.play(data);
      rejoins = call.placed ? 0 : REJOINS;
      if (!this.#voice) this.#start(call, JSON.parse(data).rate);
    };
    socket.onclose = ({ code, reason }) => {
      if (!rejoins || !WORTH_REJOINING.includes(code)) return this.leave(code === 1000 ? "" : reason || "The connection was lost.");
      setTimeout(() => this.call === call && this.#connect(call, rejoins - 1), REJOIN_AFTER_MS);
    };
  }

  #start(call, rate) {
    this.#voice = createVoice(rate);
    this.#microphone.capture(rate, (data) => {
      if (this.call === call && !call.muted && this.#socket.readyState === WebSocket.OPEN) this.#socket.send(data);
    });
    call.since = Date.now();
    this.#set();
  }

  #set(changes) {
    Object.assign(this, changes).dispatchEvent(new Event("change"));
  }
}
