/** The pages for somebody who cannot sign in yet: asking for a link, and choosing a password with one. */
import { Field } from "../../shared/forms.js";
import { html, Pending, Problem, useLoaded, useState } from "../../shared/ui.js";
import { Door, NewPassword } from "../../shared/sign-in.js";
import { api, useApi } from "../api.js";

const back = html`<a class="quiet" href="/console#/">Back to signing in</a>`;

export function Forgot() {
  const byMail = useApi("password/by-mail");
  const [asked, setAsked] = useState(false);
  if (byMail.value === undefined) return html`<main class="door"><${Pending} of=${byMail} /></main>`;
  return html`
    <${Door} title="Reset your password" verb=${byMail.value && !asked && "Send a link"} after=${back} action=${(values) => api("password/forgot", values).then(() => setAsked(true))}>
      ${!byMail.value
        ? html`<p>This server sends no mail, so ask an admin for a link. Whoever runs the server gets one with <code>tellonce staff reset EMAIL</code>.</p>`
        : asked
          ? html`<p role="status">If that address is on the staff, a link is on its way to it.</p>`
          : html`<${Field} label="Email" name="email" type="email" autocomplete="username" required autofocus />`}
    <//>`;
}

export function ChoosePassword({ token = "" }) {
  const holder = useLoaded(() => api("password/link", { token }), [token]);
  if (holder.error) return html`<${Door} title="Choose a password" after=${back}><${Problem} error=${holder.error} /><//>`;
  if (!holder.value) return html`<main class="door"><${Pending} of=${holder} /></main>`;
  const { member, company } = holder.value;
  async function choose({ password }) {
    await api("password", { token, password });
    history.replaceState(null, "", member.role === "rep" ? "/desk" : "/console");
    location.reload();
  }
  return html`
    <${Door} title="Choose a password" verb="Save and sign in" action=${choose}>
      <p>Hello ${member.name}. This is for the support desk of ${company}.</p>
      <${Field} label="Email" type="email" autocomplete="username" value=${member.email} readonly />
      <${NewPassword} name="password" />
    <//>`;
}
