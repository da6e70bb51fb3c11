/** Who is signed in at the desk or the console, and what becomes of the page when their session ends. */
import { request } from "./net.js";
import { html, Pending, useEffect, useLayoutEffect, useRef, useState } from "./ui.js";
import { keepFormsFor } from "./unsaved-forms.js";
import { SignIn } from "./sign-in.js";

/** The person whom this page shows. `waiting` is what goes on when they, and nobody else, have signed in again. */
let shown = null;

export const actingAs = () => shown?.id ?? "";

/** Read the person and their company again, after a change to either. */
export const refreshSession = () => void dispatchEvent(new Event("session-changed"));

/** Say that the server has refused the session. Resolves when the same person is back. */
export function whenSignedIn() {
  const back = new Promise((resolve) => shown?.waiting.push(resolve));
  dispatchEvent(new Event("signed-out"));
  return back;
}

/**
 * A request in the name of the person on the page, even if another tab has signed in as somebody else. What only
 * reads waits for them to sign in again, so that no view gives way to an error. A change is theirs to make again.
 */
export async function staffRequest(url, body, options = {}) {
  try {
    return await request(url, body, { ...options, headers: { "X-Acting-As": actingAs() } });
  } catch (error) {
    if (error.status !== 401 || !shown) throw error;
    const back = whenSignedIn();
    if (body || options.method) throw Object.assign(error, { message: "Your session had ended, so this was not done. Try again.", back });
    return back.then(() => staffRequest(url, body, options));
  }
}

/** It is modal so that it lies over any dialog that was open. */
function Lock({ children }) {
  const dialog = useRef();
  const show = () => dialog.current?.showModal();
  useLayoutEffect(() => {
    const element = dialog.current;
    show();
    return () => element.close();
  }, []);
  return html`<dialog ref=${dialog} class="lock" aria-label="Sign in again" onClose=${show}>${children}</dialog>`;
}

/**
 * Draws `children(person, onSignedOut)`. When the session ends they are hidden and kept, with all that was typed into
 * them, until the same person signs in. For anybody else they are drawn anew.
 */
export function Session({ url, title, children }) {
  const [{ person, out, error }, setState] = useState({});
  const round = useRef(0);
  async function check() {
    const mine = ++round.current;
    const { found, failure } = await request(url).then((found) => ({ found }), (failure) => ({ failure }));
    if (mine !== round.current) return;
    if (failure) return setState((state) => ({ ...state, ...(failure.status === 401 ? { out: true } : { error: failure }) }));
    if (shown?.id !== found.id) shown = { id: found.id, waiting: [] };
    keepFormsFor(found.id);
    setState((state) => (state.out || JSON.stringify(state.person) !== JSON.stringify(found) ? { person: found } : state));
    shown.waiting.splice(0).forEach((goOn) => goOn());
  }
  function forget() {
    round.current++;
    shown = null;
    keepFormsFor(null);
    setState({ out: true });
  }
  useEffect(() => {
    // Another tab may have signed in or out meanwhile.
    const events = ["signed-out", "session-changed", "focus", "online"];
    events.forEach((type) => addEventListener(type, check));
    check();
    return () => {
      events.forEach((type) => removeEventListener(type, check));
      shown = null;
    };
  }, []);
  if (!person) return out ? html`<${SignIn} title=${title} onSignedIn=${check} />` : html`<main class="door"><${Pending} of=${{ error, reload: check }} /></main>`;
  return html`
    <div key=${person.id} hidden=${out}>${children(person, forget)}</div>
    ${out && html`<${Lock}><${SignIn} title=${title} onSignedIn=${check} notice="Your session has ended. Sign in again to go on where you were, with all that you typed." /><//>`}`;
}
