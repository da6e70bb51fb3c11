/** The language model: which one is in use, a test of it, and today's tokens. */
import { number } from "../oversight/parts.js";
import { labelOf, momentOf } from "../../shared/format.js";
import { Field, Fields, FormModal } from "../../shared/forms.js";
import { Stat, Table } from "../../shared/parts.js";
import { Confirm, html, useRef, useState } from "../../shared/ui.js";
import { api, query, useApi } from "../api.js";
import { Badge, Button, Details, Loaded, Notice, Page, Section, useDialog } from "../parts.js";

const EFFORTS = [["", "The model’s default"], ...["none", "minimal", "low", "medium", "high", "xhigh", "max"].map((effort) => [effort, labelOf(effort)])];
const TONES = { used: "good", unused: "warn", failed: "bad" };
const tokens = (count) => (count === null ? "–" : number(count));
const budgetOf = ({ daily_tokens: most }) => (most ? `${number(most)} tokens` : "None");

const CALLS = [
  { title: "Call", cell: (call) => labelOf(call.purpose) },
  { title: "Outcome", cell: (call) => labelOf(call.outcome) },
  { title: "Seconds", number: true, cell: (call) => (call.milliseconds / 1000).toFixed(1) },
  { title: "Tokens in", number: true, cell: (call) => tokens(call.input_tokens) },
  { title: "Cached", number: true, cell: (call) => tokens(call.cached_tokens) },
  { title: "Tokens out", number: true, cell: (call) => tokens(call.output_tokens) },
];

function Editor({ own, onSaved, onClose }) {
  const known = own?.settings ?? { timeout: 10 };
  async function save({ key, no_key: noKey, reasoning_effort: effort, ...settings }) {
    if (noKey && key) throw new Error("Type a key, or choose to send none, but not both.");
    await api.put("model", { settings: { ...settings, reasoning_effort: effort || null }, key: noKey ? "" : key.trim() || null, revision: own?.revision });
    onSaved();
  }
  const keyHint = own?.has_key ? "Leave it empty to keep the one that is stored. Type it again if you change the address." : "It is stored encrypted, and never shown again. A local server may need none.";
  return html`
    <${FormModal} title=${own ? "Change the model" : "Set up a model"} verb="Save and test" action=${save} onClose=${onClose} done="Saved">
      <${Field} name="url" label="Address" inputmode="url" spellcheck=${false} value=${known.url} placeholder="https://api.openai.com/v1" required hint="Of an OpenAI-compatible API. Customers’ redacted messages are sent there." />
      <${Fields}>
        <${Field} name="model" label="Model" spellcheck=${false} value=${known.model} maxlength="200" required hint="As the provider names it." />
        <${Field} name="reasoning_effort" label="Reasoning effort" type="select" options=${EFFORTS} value=${known.reasoning_effort ?? ""} hint="For a reasoning model. Less is faster." />
      <//>
      <${Field} name="key" label="API key" type="password" autocomplete="new-password" hint=${keyHint} />
      ${own?.has_key && html`<${Field} name="no_key" label="Send no key, and delete the stored one" type="checkbox" />`}
      <${Fields}>
        <${Field} name="timeout" label="Seconds for an answer" type="number" min="0.1" max="600" step="any" required value=${known.timeout} hint="A turn takes up to three answers." />
        <${Field} name="voice_timeout" label="Seconds on a phone call" type="number" min="0.1" max="600" step="any" value=${known.voice_timeout} hint="If empty, a quarter of that, and at least 3." />
      <//>
      <${Field} name="daily_tokens" label="Daily budget of tokens" type="number" min="1" value=${known.daily_tokens} hint="Past it, the assistant goes on without the model until 00:00 UTC. Empty means no limit." />
    <//>`;
}

const Checked = ({ check }) => html`
  <${Notice} tone=${TONES[check.verdict]} icon=${check.verdict === "used" ? "check" : "alert"}>
    <strong>${check.text}</strong> ${check.remedy}
    ${check.provider_said && html`<p>${check.provider_said}</p>`}
  <//>
  ${check.warnings.map((warning) => html`<${Notice} tone="warn">${warning}<//>`)}
  <${Details} pairs=${[["Customer", check.question], [check.calls.some((call) => call.outcome === "used") ? "Assistant" : "Assistant, without the model", check.reply]]} />
  ${check.calls.length > 0 && html`<${Table} label="Calls of the test" columns=${CALLS} rows=${check.calls} />`}`;

function Today({ today, outcomes, budget }) {
  const { input, output, cached } = today.tokens;
  return html`
    <${Section} title="Today" text="Conversations, staff and tests all count. The count starts again on ${momentOf(today.ends_at)}.">
      <div class="stack">
        ${today.is_spent && html`<${Notice} tone="warn">Today’s budget is used up. Until then the assistant answers without the model.<//>`}
        <div class="stats">
          <${Stat} label="Tokens" value=${number(input + output)} note=${budget ? `of ${number(budget)}` : "No budget"} tone=${today.is_spent ? "warn" : ""} />
          <${Stat} label="Tokens in" value=${number(input)} note="${number(cached)} from the cache" />
          <${Stat} label="Tokens out" value=${number(output)} note="With hidden reasoning" />
          <${Stat} label="Calls" value=${number(today.calls)} />
        </div>
        ${budget && html`<progress class="meter ${today.is_spent ? "warn" : ""}" aria-label="Budget used" max=${budget} value=${input + output} />`}
        ${Object.keys(outcomes).length > 0 &&
        html`<p class="row wrap">Outside tests: ${Object.entries(outcomes).map(([outcome, count]) => html`<${Badge} tone=${outcome === "used" ? "good" : ""}>${labelOf(outcome)}: ${number(count)}<//>`)}</p>`}
      </div>
    <//>`;
}

function InUse({ own, installed }) {
  if (!own && !installed) return html`<p class="quiet">The assistant reads messages with its trained reader, and answers in its written wording.</p>`;
  if (!own)
    return html`
      <div class="stack">
        <p>It comes from the server’s settings (<code>TELLONCE_LLM_…</code>). One that you set up here takes its place, for this company alone.</p>
        <${Details} pairs=${[["Model", installed.model], ["Daily budget", budgetOf(installed)]]} />
      </div>`;
  const { url, model, reasoning_effort: effort, timeout, voice_timeout: onCalls } = own.settings;
  const pairs = [
    ["Model", model],
    ["Address", url],
    ["API key", own.has_key ? "Stored" : "None"],
    ["Reasoning effort", effort ? labelOf(effort) : EFFORTS[0][1]],
    ["Time for an answer", `${timeout} s${onCalls ? `, and ${Math.min(onCalls, timeout)} s on a phone call` : ""}`],
    ["Daily budget", budgetOf(own.settings)],
  ];
  return html`<${Details} pairs=${pairs} />`;
}

export default function LanguageModel() {
  const overview = useApi("model");
  const [dialog, open] = useDialog();
  const [test, setTest] = useState({});
  // A result that arrives after another save is about a model that is no longer in use.
  const round = useRef(0);
  const changeButton = useRef();
  async function check() {
    const mine = ++round.current;
    setTest({ busy: true });
    const result = await api("model/check", {}).then((found) => ({ found }), (error) => ({ error }));
    if (mine === round.current) setTest(result);
    overview.reload();
  }
  const edit = (own) => open((close) => html`<${Editor} own=${own} onSaved=${() => (overview.reload(), check())} onClose=${close} />`);
  function remove({ own, installed }) {
    async function action() {
      await api.delete(`model${query({ revision: own.revision })}`);
      round.current++;
      setTest({});
      overview.reload();
    }
    // The button that opened the dialog is about to go.
    const closed = (close) => (close(), setTimeout(() => changeButton.current?.base.focus()));
    open((close) => html`
      <${Confirm} title="Remove ${own.settings.model}?" verb="Remove" action=${action} onClose=${() => closed(close)}>
        <p>Its key is deleted. ${installed ? `Conversations then go to the server’s model, ${installed.model}.` : "The assistant goes on without a language model."}</p>
      <//>`);
  }
  return html`
    <${Page} title="Language model" text="With one, the assistant follows more ways of asking, and words its answers. A change holds at once, with no publishing.">
      <${Loaded} of=${overview}>
        ${({ own, installed, today, outcomes, failing_since }) => html`
          ${failing_since && html`<${Notice} tone="bad">No customer’s turn has had an answer from the model since ${momentOf(failing_since)}. The assistant goes on without it, and so without its guidance. Test the model to see why.<//>`}
          <${Section} title=${own ? "Your own model is in use" : installed ? "The server’s model is in use" : "None is set up"}
            actions=${html`
              <${Button} ref=${changeButton} look=${today ? "" : "primary"} onClick=${() => edit(own)}>${own ? "Change" : "Set up a model"}<//>
              ${own && html`<${Button} onClick=${() => remove({ own, installed })}>Remove<//>`}`}>
            <${InUse} own=${own} installed=${installed} />
          <//>
          ${today && html`
            <${Section} title="Test" text="Plays one real turn with a made-up customer and article."
              actions=${html`<${Button} icon="play" aria-disabled=${test.busy} onClick=${() => test.busy || check()}>Test the model<//>`}>
              <div class="stack" role="status">
                ${test.busy && html`<p class="row quiet"><span class="spinner" />Waiting for the model…</p>`}
                ${test.error && html`<${Notice} tone="bad">${test.error.message}<//>`}
                ${test.found && html`<${Checked} check=${test.found} />`}
              </div>
            <//>
            <${Today} today=${today} outcomes=${outcomes} budget=${(own?.settings ?? installed).daily_tokens} />`}`}
      <//>
      ${dialog}
    <//>`;
}
