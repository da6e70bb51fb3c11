/** The one sign-in form of the desk and the console, which share a session. */
import { request } from "./net.js";
import { Brand, html, Problem, useAction, useEffect, useRef, useState } from "./ui.js";

const CODE_NEEDED = 428;

/** A card in the middle of the page, for somebody who is not signed in. */
export function Door({ title, verb, action, after, children }) {
  const { run, busy, error } = useAction();
  function submit(event) {
    event.preventDefault();
    run(() => action(Object.fromEntries(new FormData(event.target))));
  }
  return html`
    <main class="door">
      <form class="card stack" method="post" onSubmit=${submit}>
        <${Brand} />
        <h1>${title}</h1>
        ${children}
        <${Problem} error=${error} />
        ${verb && html`<button class="button primary" disabled=${busy}>${verb}</button>`}
        ${after}
      </form>
    </main>`;
}

export const NewPassword = ({ name }) => html`
  <label class="field">New password
    <input class="input" name=${name} type="password" autocomplete="new-password" minlength="12" maxlength="200" required />
    <span class="quiet">At least 12 characters. A few unrelated words will do.</span>
  </label>`;

export function CodeField({ focused }) {
  const input = useRef();
  useEffect(() => void (focused && input.current.focus()), []);
  return html`
    <label class="field">Code
      <input ref=${input} class="input" name="code" autocomplete="one-time-code" maxlength="40" required />
      <span class="quiet">From your authenticator app, or one of your recovery codes.</span>
    </label>`;
}

export function SignIn({ title, notice, onSignedIn }) {
  const [needsCode, setNeedsCode] = useState(false);
  const signIn = (given) =>
    request("/console/api/session", given).then(onSignedIn, (error) => {
      if (error.status !== CODE_NEEDED) throw error;
      setNeedsCode(true);
    });
  return html`
    <${Door} title=${title} verb="Sign in" action=${signIn} after=${html`<a class="quiet" href="/console#/forgot">Forgot your password?</a>`}>
      ${notice && html`<p class="notice warn" role="status">${notice}</p>`}
      <label class="field">Email<input class="input" name="email" type="email" autocomplete="username" required autofocus /></label>
      <label class="field">Password<input class="input" name="password" type="password" autocomplete="current-password" required /></label>
      ${needsCode && html`<${CodeField} focused />`}
    <//>`;
}
