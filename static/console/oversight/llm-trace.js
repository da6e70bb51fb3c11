/** What a language model was given for a message, what it proposed, and what was refused and why. */
import { Badge } from "../parts.js";
import { labelOf } from "../../shared/format.js";
import { html } from "../../shared/ui.js";
import { counted } from "./parts.js";

const plainly = (item) => html`<li><${Badge}>${labelOf(item.kind)}<//><span class="grow">${item.text || "Erased, expired or withdrawn since"}</span></li>`;

function Proposal({ proposal: { act, name, quote, value, about, refused, put_to_customer: asked }, used, showItem }) {
  const [tone, verdict] = refused ? ["bad", "Refused"] : asked ? ["warn", "Put to them"] : used ? ["good", "Accepted"] : ["", "Not used"];
  return html`<li>
    <${Badge} tone=${tone}>${verdict}<//>
    <div class="grow">
      <p><b>${[act ? labelOf(act) : "Unknown command", name.replaceAll("_", " ")].filter(Boolean).join(": ")}</b> ${quote && html`<q dir="auto">${quote}</q>`}${value && value !== quote && html`, with <q dir="auto">${value}</q>`}</p>
      ${refused && html`<p class="quiet">${refused}</p>`}
      ${about.length > 0 && html`<ul class="items">${about.map(showItem)}</ul>`}
    </div>
  </li>`;
}

function Reading({ reading: { given, proposed, searched, used }, showItem }) {
  const refused = proposed.filter((proposal) => proposal.refused).length;
  return html`
    <details class="model-work" open=${refused > 0}>
      <summary>Model’s reading: ${proposed.length} proposed${refused > 0 && `, ${refused} refused`}</summary>
      ${!used && html`<p class="quiet">The turn was taken as the trained reader read it.</p>`}
      ${searched && html`<p class="quiet">It asked for another search.</p>`}
      <ul class="items">${proposed.map((proposal) => html`<${Proposal} proposal=${proposal} used=${used} showItem=${showItem} />`)}</ul>
      <details>
        <summary>Given the message${given.length > 0 && ` and ${counted(given.length, "other item")}`}</summary>
        <ul class="items">${given.map(showItem)}</ul>
      </details>
    </details>`;
}

function Wording({ notes }) {
  const [given, refused, declined, original] = ["given", "refused", "declined", "original"].map((kind) => notes.filter((note) => note.kind === kind));
  const outcomes = [refused.length > 0 && `${refused.length} refused`, declined.length > 0 && "declined by guidance", original.length > 0 && "translated"].filter(Boolean);
  const line = (tone, label) => ({ text, reason }) =>
    html`<li><${Badge} tone=${tone}>${label}<//><div class="grow"><p dir="auto">${text}</p>${reason && html`<p class="quiet">${reason}</p>`}</div></li>`;
  return html`
    <details class="model-work" open=${refused.length + declined.length > 0}>
      <summary>Model’s wording${outcomes.length > 0 && `: ${outcomes.join(", ")}`}</summary>
      <ul class="items">${[refused.map(line("bad", "Refused")), declined.map(line("warn", "Guidance")), original.map(line("info", "Before translation")), given.map(line("", "Given"))]}</ul>
    </details>`;
}

/** `showItem` draws a thing that the model was given or named, as a list's item. */
export const ModelWork = ({ work, showItem = plainly }) =>
  work && (work.reading ? html`<${Reading} reading=${work.reading} showItem=${showItem} />` : html`<${Wording} notes=${work.wording} />`);
