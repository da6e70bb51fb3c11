/** What waits for staff outside any conversation. */
import { dayOf } from "../shared/format.js";
import { ask, toast } from "../shared/parts.js";
import { Empty, html, Pending, useAction, useEffect, useLoaded } from "../shared/ui.js";
import { api } from "./feeds.js";

const LOOK_EVERY_MS = 30_000;
const CARRIED_OUT_WITHIN_MS = [1500, 6000];
const KINDS = {
  overdue_promise: { title: "Overdue promise", tone: "bad", accept: "Mark as kept", decline: "Cancel the promise" },
  disputed_record: { title: "Disputed record", tone: "warn", accept: "Mark as settled" },
  write_to_approve: { title: "Change to approve", tone: "", accept: "Approve", decline: "Reject" },
  action_to_approve: { title: "Action to approve", tone: "warn", accept: "Approve", decline: "Decline" },
  follow_up: { title: "To follow up", tone: "", accept: "Done" },
  refused_action: { title: "Refused after approval", tone: "bad", accept: "Mark as dealt with" },
  task: { title: "Task", tone: "", accept: "Done" },
  failed_delivery: { title: "Not delivered", tone: "bad", accept: "Send again", decline: "Dismiss" },
};
const AWAITED = { title: "Customer is waiting", tone: "warn", accept: "Done", decline: "Decline" };
const IN_DOUBT = { title: "Action to check", tone: "bad", accept: "Send again", decline: "Mark as not done" };

export function useMatters(snapshot) {
  const matters = useLoaded(() => api("matters"), [snapshot?.failed_deliveries, snapshot?.tasks]);
  useEffect(() => {
    const timer = setInterval(matters.reload, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return matters;
}

/** With `brief`, it stands in a conversation, and so names neither that nor the customer. */
function Row({ matter, matters, brief }) {
  const { run, busy } = useAction();
  const kind = matter.awaited ? AWAITED : matter.may_be_marked_done ? IN_DOUBT : KINDS[matter.kind];
  function approved() {
    toast("Approved. If anything is left for staff to do, it is listed here in a moment.");
    CARRIED_OUT_WITHIN_MS.forEach((pause) => setTimeout(matters.reload, pause));
  }
  const settle = (accept, verb, done = false) => async () => {
    const text = `${matter.customer_name || "Customer"}: ${matter.text}`;
    if (!(await ask({ title: `${verb}? This cannot be undone`, verb, text, look: accept ? "primary" : "danger", cautious: true }))) return;
    const settled = () => kind === KINDS.action_to_approve && accept && approved();
    run(() => api(`matters/${matter.id}`, { accept, done, attempts: matter.attempts }).then(settled, (error) => toast(error.message, "bad")).finally(matters.reload));
  };
  return html`<li class="row wrap">
    <div class="grow">
      <p class="row wrap">
        ${!brief && html`<strong>${matter.customer ? html`<a href="#${matter.customer}">${matter.customer_name || "Customer"}</a>` : matter.customer_name}</strong>`}
        <span class="badge ${kind.tone}">${kind.title}</span><span class="quiet">${dayOf(matter.at)}</span>
        ${!brief && matter.conversation && html`<a class="quiet" href="#${matter.conversation}">Open the conversation</a>`}
      </p>
      <p class="wording">${matter.text}</p>
    </div>
    <div class="row wrap">
      ${matter.may_be_marked_done && html`<button class="button small" disabled=${busy} onClick=${settle(true, "Mark as done", true)}>Mark as done</button>`}
      <button class="button small" disabled=${busy} onClick=${settle(true, kind.accept)}>${kind.accept}</button>
      ${kind.decline && html`<button class="button small plain" disabled=${busy} onClick=${settle(false, kind.decline)}>${kind.decline}</button>`}
    </div>
  </li>`;
}

/** What this conversation's customer waits for staff to approve or to do. */
export function Awaited({ feed, matters }) {
  const { customer } = feed.state.entry;
  const actions = JSON.stringify(feed.brief?.sections.find(({ title }) => title === "Actions"));
  useEffect(() => void (actions && matters.reload()), [actions]);
  const theirs = matters.value?.filter((matter) => customer && matter.customer === customer && (matter.awaited || matter.kind === "action_to_approve"));
  return theirs?.length > 0 && html`<ul class="card listed" aria-label="Waiting for staff">
    ${theirs.map((matter) => html`<${Row} key=${matter.id} matter=${matter} matters=${matters} brief />`)}
  </ul>`;
}

export function Matters({ matters }) {
  useEffect(() => matters.reload(), []);
  return html`
    <main class="work">
      <header class="row"><h1>Follow-ups</h1></header>
      ${!matters.value && html`<${Pending} of=${matters} />`}
      ${matters.value?.length === 0 && html`<${Empty} icon="check" tone="good" title="Nothing to follow up"
        text="Tasks, overdue promises, disputed records, messages that were not delivered, and actions or changes that need approval appear here." />`}
      ${matters.value?.length > 0 && html`<div class="sheet"><ul class="card listed">
        ${matters.value.map((matter) => html`<${Row} key=${matter.id} matter=${matter} matters=${matters} />`)}
      </ul></div>`}
    </main>`;
}
