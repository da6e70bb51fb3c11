/** The printable record of which data is kept, why and for how long. */
import { useApi } from "../api.js";
import { Loaded, Section } from "../parts.js";
import { labelOf, momentOf } from "../../shared/format.js";
import { Table } from "../../shared/parts.js";
import { html } from "../../shared/ui.js";
import { counted } from "./parts.js";

const days = (count) => counted(count, "day");

const FIELDS = [
  { title: "Field", cell: (field) => labelOf(field.label) },
  { title: "Why", cell: (field) => field.purpose },
  { title: "Kept", cell: (field) => (field.keep_days ? `${days(field.keep_days)} after it was last confirmed` : "Until it changes") },
  {
    title: "Rules",
    cell: (field) => [field.shared && "Shared within the account.", field.approval && "Staff approve each value.", field.fresh_days && `Checked after ${days(field.fresh_days)}.`].filter(Boolean).join(" ") || "None",
  },
];

const DATA = [
  { title: "Data", cell: (data) => labelOf(data.label) },
  { title: "Why", cell: (data) => data.purpose },
  { title: "Kept", cell: (data) => labelOf(data.kept) },
  { title: "Erased", cell: (data) => data.erased },
  { title: "In an export", cell: (data) => (data.exported ? "Yes" : "No") },
];

export const Inventory = () => html`
  <${Loaded} of=${useApi("privacy/record")}>
    ${({ company, at, policy_version, fields, data, impersonal, never, retention, remains }) => html`
      <p>${company}'s support assistant, as of ${momentOf(at)}, under ${policy_version ? `version ${policy_version} of its policy` : "the default policy"}.</p>
      <${Section} title="Facts about a customer" text="No other fact is kept."><${Table} label="Facts" columns=${FIELDS} rows=${fields} empty=${{ title: "The policy declares no field" }} /><//>
      <${Section} title="All data about customers">
        <${Table} label="Data" columns=${DATA} rows=${data} />
        <ul class="points">
          <li>The data of a visitor who was never verified is deleted after ${days(Math.min(retention.visitors_days, retention.transcripts_days))}.</li>
          <li>An issue that nobody mentions is closed after ${days(retention.idle_issues_days)}.</li>
          <li>Backups in the default folder are kept for ${days(retention.backups_days)}.</li>
        </ul>
      <//>
      <${Section} title="Never kept">
        <p>These are cut out of a text before it is stored: card, bank and identity numbers, passwords, keys and one-time codes${never.map((what) => `, ${what}`)}. Pictures, PDFs and videos that are attached are kept as they are.</p>
      <//>
      <${Section} title="What remains after an erasure"><ul class="points">${remains.map((text) => html`<li>${text}</li>`)}</ul><//>
      <${Section} title="Kept besides, with no customer's data"><p>${labelOf(impersonal.join(", "))}.</p><//>`}
  <//>`;
