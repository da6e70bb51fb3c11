/** One's own password and second factor. */
import { Field, FormModal } from "../../shared/forms.js";
import { html, Modal } from "../../shared/ui.js";
import { CodeField, NewPassword } from "../../shared/sign-in.js";
import { api, useApi } from "../api.js";
import { Button, Copyable, Loaded, Notice, Page, Section, useDialog } from "../parts.js";

const CurrentPassword = () => html`<${Field} label="Current password" name="password" type="password" autocomplete="current-password" required />`;

function Settings({ account: { member, recovery_codes_left: left }, reload, open }) {
  const proof = html`<${CurrentPassword} />${member.second_factor && html`<${CodeField} />`}`;
  function showCodes(codes) {
    reload();
    open((close) => html`
      <${Modal} title="Your recovery codes" onClose=${close}>
        <div class="stack">
          <p>Each lets you in once without your phone. Keep them somewhere safe: they are shown only now.</p>
          <${Copyable} label="Recovery codes" text=${codes.join("\n")} />
        </div>
      <//>`);
  }
  const scan = ({ image, seed }) =>
    open((close) => html`
      <${FormModal} title="Scan this with your authenticator app" verb="Switch on" onClose=${close} action=${(values) => api("account/second-factor/confirm", values).then(showCodes)}>
        <img class="qr" src=${image} alt="QR code of the key below" />
        <${Copyable} label="Key" text=${seed} />
        <${Field} label="The code that the app shows" name="code" inputmode="numeric" autocomplete="one-time-code" required />
      <//>`);
  const ask = (title, verb, action, { done, more } = {}) => () =>
    open((close) => html`<${FormModal} title=${title} verb=${verb} done=${done} action=${action} onClose=${close}>${proof}${more}<//>`);
  const changePassword = ask("Change your password", "Change", (values) => api("account/password", values), { done: "Password changed", more: html`<${NewPassword} name="new" />` });
  return html`
    <${Section} title="Password" text="You sign in as ${member.email}. A change signs you out everywhere else." actions=${html`<${Button} onClick=${changePassword}>Change password<//>`} />
    <${Section} title="Second factor" text="A code from an app on your phone, asked for after your password."
      actions=${member.second_factor
        ? html`<${Button} onClick=${ask("New recovery codes", "Replace the old ones", (values) => api("account/second-factor/recovery-codes", values).then(showCodes))}>New recovery codes<//>
            <${Button} onClick=${ask("Remove your second factor", "Remove", (values) => api("account/second-factor/remove", values).then(reload))}>Remove<//>`
        : html`<${Button} look="primary" onClick=${ask("Set up a second factor", "Continue", (values) => api("account/second-factor", values).then(scan))}>Set up a second factor<//>`}>
      ${member.second_factor && html`<${Notice} tone=${left > 2 ? "good" : "warn"} icon="shield">It is on. Recovery codes left: ${left}.<//>`}
    <//>`;
}

export default function Account() {
  const account = useApi("account");
  const [dialog, open] = useDialog();
  return html`
    <${Page} title="Your account">
      <${Loaded} of=${account}>${(value) => html`<${Settings} account=${value} reload=${account.reload} open=${open} />`}<//>
      ${dialog}
    <//>`;
}
