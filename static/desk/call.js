/** The desk's controls for calls: join a caller by voice, return a call, mute and hang up. */
import { api } from "./feeds.js";
import { Connection } from "../shared/net.js";
import { html, Icon, Problem, useAction, useChanges, useEffect, useNow, useState } from "../shared/ui.js";
import { actingAs, whenSignedIn } from "../shared/session.js";
import { Headset } from "../phone/headset.js";

const OUTCOMES = {
  answered: "The call has ended.",
  "no-answer": "Nobody answered.",
  busy: "Their line was busy.",
  failed: "The call could not be connected.",
  cancelled: "You hung up before they answered.",
};

// A page has one microphone, so all its controls share one headset.
const headset = new Headset();
addEventListener("signed-out", () => headset.leave());
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("call.css", import.meta.url) }));

export function CallControl({ conversation, mine }) {
  useChanges(headset);
  const view = useCall(conversation);
  const { run, busy, error } = useAction();
  const call = headset.call?.conversation === conversation ? headset.call : null;
  const problem = error ?? (headset.problem?.conversation === conversation ? headset.problem : null);
  const offer = view && !call && offerFor(view, mine);
  if (!call && !offer && !problem) return null;
  const elsewhere = headset.call ? "You are on another call." : null;
  const reached = () => run(() => api(`calls/${conversation}/reached`, {}));
  return html`
    <section class="call-control ${call ? "on" : ""}" aria-label="Call">
      ${call && html`<${Running} call=${call} />`}
      ${offer && html`
        <div class="row wrap">
          <${Icon} name="phone" />
          <p class="grow" role="status"><strong>${offer.title}</strong> <span class="quiet">${offer.text}</span></p>
          ${offer.join && html`
            <button class="button small primary" disabled=${!!elsewhere} title=${elsewhere} onClick=${() => headset.join(conversation)}>
              <${Icon} name="desk" />Join by voice
            </button>`}
          ${offer.reached && html`<button class="button small" disabled=${busy} onClick=${reached}><${Icon} name="check" />I reached them</button>`}
          ${offer.dial && html`
            <button class="button small ${view.outcome === "answered" ? "" : "primary"}" disabled=${!!elsewhere} title=${elsewhere}
              onClick=${() => headset.join(conversation, { placed: true })}>
              <${Icon} name="phone" />${view.returned ? "Call again" : "Call back"}
            </button>`}
        </div>`}
      <${Problem} error=${problem} />
    </section>`;
}

/** Shows the call that is running while the rep looks at something else. */
export function CallBar({ current }) {
  useChanges(headset);
  const { call } = headset;
  if (!call || call.conversation === current) return null;
  return html`
    <section class="call-control on floating" aria-label="Your call">
      <${Running} call=${call}><a class="button small" href="#${call.conversation}">Open</a><//>
    </section>`;
}

function Running({ call, children }) {
  const seconds = Math.max(0, Math.floor((useNow() - call.since) / 1000));
  const { run, busy, error } = useAction();
  const hangUp = () =>
    run(async () => {
      if (!call.placed && call.since) await api(`calls/${call.conversation}/hang-up`, {});
      headset.leave();
    });
  const state = call.since ? (call.muted ? "Muted" : "On the call") : call.placed ? "Calling…" : "Connecting…";
  return html`
    <div class="row">
      <${Icon} name=${call.muted ? "muted" : "phone"} />
      <p class="grow">
        <strong role="status">${state}</strong> ${call.since && html`<span class="call-time">${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}</span>`}
      </p>
      ${children}
      ${call.since && html`<button class="button small" onClick=${() => headset.mute(!call.muted)}>${call.muted ? "Unmute" : "Mute"}</button>`}
      <button class="button small danger" disabled=${busy} onClick=${hangUp}>${call.since ? "Hang up" : "Cancel"}</button>
    </div>
    <${Problem} error=${error} />`;
}

function offerFor({ step, returned, outcome, owed, number, cannot_dial }, mine) {
  if (!returned && ["connecting", "live", "moving"].includes(step)) {
    const text = mine ? "They hear what you type, or your voice." : "";
    return { title: "The caller is on the line.", text, join: mine };
  }
  if (!returned && step === "ringing") return { title: "Ringing a rep's phone." };
  if (step === "bridged") return { title: mine ? "The caller is with you on your phone." : "The caller is on a rep's phone." };
  if (returned && step !== "over") return { title: "They are being called back." };
  if (!number) return owed && { title: "A callback was promised.", text: mine ? "" : "Take the conversation to make it." };
  const title = returned ? OUTCOMES[outcome] ?? OUTCOMES.answered : owed ? "A callback was promised." : "The call has ended.";
  return {
    title,
    text: cannot_dial ? `${number}. ${cannot_dial}` : `Rings ${number} from the company's number.`,
    dial: !cannot_dial,
    reached: owed,
  };
}

function useCall(conversation) {
  const [seen, setSeen] = useState({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const connection = new Connection(() => `/desk/api/calls/${conversation}?as=${actingAs()}`, {
      onFrame(frame) {
        if (frame.type === "call") setSeen({ conversation, view: frame.call });
        if (frame.type === "refused") connection.close();
        if (frame.code === "signed_out") whenSignedIn().then(() => setRound(round + 1));
      },
    });
    return () => connection.close();
  }, [conversation, round]);
  return seen.conversation === conversation ? seen.view : null;
}
