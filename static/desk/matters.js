/** What waits for staff outside any conversation. */
import { dayOf } from "../shared/format.js";
import { Empty, html, IconButton, Pending, Problem, useAction, useEffect, useLoaded } from "../shared/ui.js";
import { api } from "./feeds.js";

const LOOK_EVERY_MS = 30_000;
const KINDS = {
  overdue_promise: { title: "Overdue promise", tone: "bad", accept: "Mark as kept", decline: "Cancel the promise" },
  disputed_record: { title: "Disputed record", tone: "warn", accept: "Mark as settled" },
  write_to_approve: { title: "Change to approve", tone: "", accept: "Approve", decline: "Reject" },
  action_to_approve: { title: "Action to approve", tone: "warn", accept: "Approve", decline: "Decline" },
  task: { title: "Task", tone: "", accept: "Done" },
};

export function useMatters() {
  const matters = useLoaded(() => api("matters"), []);
  useEffect(() => {
    const timer = setInterval(matters.reload, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return matters;
}

export function Matters({ matters, onBack }) {
  const { run, busy, error } = useAction();
  useEffect(() => matters.reload(), []);
  const settle = (matter, accept) => () => run(() => api(`matters/${matter.id}`, { accept }).finally(matters.reload));
  return html`
    <main class="work">
      <header class="row">
        <span class="back"><${IconButton} icon="back" label="Back to the queue" onClick=${onBack} /></span>
        <h1>Follow-ups</h1>
      </header>
      <${Problem} error=${error} />
      ${!matters.value && html`<${Pending} of=${matters} />`}
      ${matters.value?.length === 0 && html`<${Empty} icon="check" tone="good" title="Nothing to follow up"
        text="Tasks, overdue promises, disputed records, and actions or changes that need approval appear here." />`}
      ${matters.value?.length > 0 && html`<ul class="stack matters">
        ${matters.value.map((matter) => {
          const kind = KINDS[matter.kind];
          return html`<li key=${matter.id} class="card stack">
            <p class="row wrap"><strong>${matter.customer_name || "Customer"}</strong><span class="badge ${kind.tone}">${kind.title}</span><span class="quiet">${dayOf(matter.at)}</span></p>
            <p class="grow">${matter.text}</p>
            <div class="row">
              <button class="button small" disabled=${busy} onClick=${settle(matter, true)}>${kind.accept}</button>
              ${kind.decline && html`<button class="button small plain" disabled=${busy} onClick=${settle(matter, false)}>${kind.decline}</button>`}
            </div>
          </li>`;
        })}
      </ul>`}
    </main>`;
}
