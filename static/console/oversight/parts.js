/** What several oversight views share: days, periods, and the words for a conversation's ending. */
import { link } from "../api.js";
import { Badge, Button } from "../parts.js";
import { Field } from "../../shared/forms.js";
import { ask, toast } from "../../shared/parts.js";
import { html, useAction } from "../../shared/ui.js";

export const number = (value) => value.toLocaleString([], { maximumFractionDigits: 0 });
export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;

/** A day is "2027-03-01", and belongs to no time zone. */
export const dateOf = (day, parts = { day: "numeric", month: "short", year: "numeric" }) => new Date(day).toLocaleDateString([], { ...parts, timeZone: "UTC" });
export const daysAfter = (day, days) => new Date(Date.parse(day) + days * 864e5).toISOString().slice(0, 10);

export const CHANNELS = { chat: "Chat", phone: "Phone", email: "Mail", api: "Another agent" };

export const ENDINGS = {
  resolved: ["Resolved", "good"],
  answered: ["Answered", ""],
  resolved_by_person: ["Resolved by a rep", "good"],
  handed_over: ["Handed over", "info"],
  left_queue: ["Left the queue", "bad"],
  abandoned: ["Abandoned", "warn"],
  unresolved: ["Left open", ""],
  ongoing: ["Going on", ""],
  elsewhere: ["With another agent", ""],
};

export const TRAITS = {
  no_answer: "No answer found",
  repeated: "Repeated themselves",
  came_back: "Came back",
  unrecognised: "Not recognised",
  rated_low: "Rated 1 or 2",
};

export const Ending = ({ of: { ending, traits } }) => html`
  <span class="row wrap badges">
    <${Badge} tone=${ENDINGS[ending][1]}>${ENDINGS[ending][0]}<//>
    ${traits.filter((trait) => TRAITS[trait]).map((trait) => html`<${Badge} tone="warn">${TRAITS[trait]}<//>`)}
  </span>`;

export const CustomerLink = ({ id, name }) => (id ? html`<a href=${link("customers", id)}>${name || "A customer without a name"}</a>` : "A visitor");

export const PrintButton = () => html`<${Button} onClick=${() => print()}>Print<//>`;

/** `onChange` gets `{ first, last }`. */
export function PeriodPicker({ today, first = daysAfter(today, -29), last = today, onChange }) {
  const monthBefore = daysAfter(`${today.slice(0, 8)}01`, -1);
  const choices = [
    ...[7, 30, 90, 365].map((days) => [`${daysAfter(today, 1 - days)} ${today}`, `Last ${days} days`]),
    [`${monthBefore.slice(0, 8)}01 ${monthBefore}`, dateOf(monthBefore, { month: "long", year: "numeric" })],
  ];
  const chosen = `${first} ${last}`;
  const choose = ({ target }) => onChange({ first: target.value.split(" ")[0], last: target.value.split(" ")[1] });
  // A year that is still being typed, such as 0020, is a valid date too.
  const set = (end) => ({ target }) => target.value && target.validity.valid && onChange({ first, last, [end]: target.value });
  return html`
    <${Field} key=${chosen} label="Period" type="select" value=${chosen} onChange=${choose} options=${choices.some(([days]) => days === chosen) ? choices : [...choices, [chosen, "Other"]]} />
    <label class="field">From<input class="input" type="date" value=${first} min="2000-01-01" max=${last} onChange=${set("first")} /></label>
    <label class="field">To<input class="input" type="date" value=${last} min=${first} onChange=${set("last")} /></label>`;
}

/** A button that says how its action went, and has the view read again either way. `confirm` is what to `ask` first. */
export function ActionButton({ action, confirm, done, then, look = "small", children, ...rest }) {
  const { run, busy } = useAction();
  async function act() {
    if (confirm && !(await ask(confirm))) return;
    await action().then(() => done && toast(done), (error) => toast(error.message, "bad")).then(then);
  }
  return html`<${Button} look=${look} disabled=${busy} onClick=${() => run(act)} ...${rest}>${children}<//>`;
}
