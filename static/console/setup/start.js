/** The steps from an empty company to a live one. */
import { Field, Fields, FormModal } from "../../shared/forms.js";
import { html, Icon } from "../../shared/ui.js";
import { refreshSession } from "../../shared/session.js";
import { api, link, useApi } from "../api.js";
import { Button, Loaded, Page, Section, useDialog } from "../parts.js";

const setting = (names) => html`Whoever runs the server sets ${names.map((name, index) => html`${index > 0 && " and "}<code>TELLONCE_${name}</code>`)} in <code>tellonce.env</code>.`;

const STEPS = [
  { id: "company", title: "Name your company", text: "Customers hear the name. The country and time zone settle phone numbers and dates." },
  { id: "account", title: "Secure your account", text: "Choose a password of your own, and set up a second factor.", to: ["account"], verb: "Your account" },
  { id: "knowledge", title: "Publish your help articles", text: "Upload them, fetch them from your site, or write them here.", to: ["knowledge"], verb: "Knowledge" },
  { id: "behaviour", title: "Decide what the assistant does and remembers", text: "Give it a name and a greeting, and look over its actions and the policy.", to: ["agents"], verb: "Agents" },
  { id: "customers", title: "Bring in your customers", text: "With their orders and past tickets, from any export.", to: ["imports"], verb: "Imports" },
  { id: "tested", title: "Try it, and save a case", text: "Talk to it as a customer, come back days later, and keep the exchange as a test.", to: ["test"], verb: "Test" },
  { id: "staff", title: "Invite your team", text: "They take over whenever a customer wants a person.", to: ["staff"], verb: "Staff" },
  { id: "address", title: "Give the server its public address", text: setting(["PUBLIC_URL"]) },
  { id: "codes", title: "Let it send codes", text: html`Customers who are not signed in to your site prove who they are by a code. ${setting(["SMTP_HOST", "SMTP_FROM"])} Twilio sends them as texts.` },
  { id: "sites", title: "Put the widget on your site", text: "Paste one line into your pages, and list the sites that may use it.", to: ["channels"], verb: "Channels" },
  { id: "conversation", title: "Have a first conversation", text: "Open your site, and say hello." },
];

/** The browser names these too, but they have no phone numbers of their own. */
const NOT_COUNTRIES = new Set("AQ BV CP CQ DG EA EU EZ GS HM IC PN QO TF UM UN XA XB ZZ".split(" "));

function countries() {
  const names = new Intl.DisplayNames(["en"], { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const codes = letters.flatMap((first) => letters.map((second) => first + second)).filter((code) => names.of(code) && !NOT_COUNTRIES.has(code) && new Intl.Locale(`und-${code}`).region === code);
  return codes.map((code) => [code, names.of(code)]).sort((one, other) => one[1].localeCompare(other[1]));
}

const CompanyForm = ({ company, onSaved, onClose }) => html`
  <${FormModal} title="Your company" onClose=${onClose} done="Saved" action=${(values) => api.put("company", { ...values, was: company }).then(refreshSession).then(onSaved)}>
    <${Field} label="Name" name="name" value=${company.name} required maxlength="100" />
    <${Fields}>
      <${Field} label="Country" name="region" type="select" value=${company.region} options=${countries()} hint="For phone numbers without a country code." />
      <${Field} label="Time zone" name="timezone" type="select" value=${company.timezone} options=${[...new Set([company.timezone, "UTC", ...Intl.supportedValuesOf("timeZone")])]} />
    <//>
  <//>`;

export default function Start() {
  const start = useApi("start");
  const [dialog, open] = useDialog();
  return html`
    <${Page} title="Get started" text="From here to a first conversation. The steps tick themselves, and only the knowledge and the widget are needed to go live.">
      <${Loaded} of=${start}>
        ${({ company, done }) => {
          const count = STEPS.filter(({ id }) => done[id]).length;
          return html`
            <${Section} title="${count} of ${STEPS.length} done">
              <progress class="meter" value=${count} max=${STEPS.length} aria-label="Steps done" />
              <ol class="steps">
                ${STEPS.map(
                  ({ id, title, text, to, verb }, index) => html`
                    <li class="row wrap">
                      <span class="avatar ${done[id] ? "good" : ""}">${done[id] ? html`<${Icon} name="check" /><span class="unseen">Done:</span>` : index + 1}</span>
                      <div class="grow wish"><b>${title}</b><p class="quiet">${text}</p></div>
                      ${to && html`<${Button} look="small" href=${link(...to)}>${verb}<//>`}
                      ${id === "company" && html`<${Button} look="small" onClick=${() => open((close) => html`<${CompanyForm} company=${company} onSaved=${start.reload} onClose=${close} />`)}>Company details<//>`}
                    </li>`,
                )}
              </ol>
            <//>`;
        }}
      <//>
      ${dialog}
    <//>`;
}
