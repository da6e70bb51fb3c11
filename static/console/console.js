/** The console's shell: signing in, the navigation, and the view that the address names. */
import { guarded } from "../shared/guards.js";
import { Avatar, Brand, classes, Empty, html, Icon, IconButton, Problem, render, useAction, useEffect, useLoaded, useRef, useState } from "../shared/ui.js";
import { Session } from "../shared/session.js";
import { api, apiUrl, link, may, useAddress } from "./api.js";
import { Loaded, Page } from "./parts.js";
import { ChoosePassword, Forgot } from "./setup/passwords.js";
import { VIEWS } from "./views.js";

function View({ view, ...props }) {
  const module = useLoaded(view.load, []);
  return html`<${Loaded} of=${module}>${({ default: Shown }) => html`<${Shown} ...${props} />`}<//>`;
}

function Navigation({ views, current, onChosen }) {
  const groups = Map.groupBy(views, (view) => view.group);
  return html`
    <nav aria-label="Console" onClick=${onChosen}>
      ${[...groups].map(
        ([group, members]) => html`
          ${group && html`<p class="eyebrow">${group}</p>`}
          <ul>
            ${members.map((view) => html`<li><a class="row" href=${link(view.id)} aria-current=${view === current ? "page" : null}><${Icon} name=${view.icon} /><span class="grow">${view.label}</span>${view.Count && html`<${view.Count} />`}</a></li>`)}
          </ul>`,
      )}
    </nav>`;
}

function Shell({ me, address, onSignedOut }) {
  const [menuOpen, setMenuOpen] = useState(false);
  const { run, error } = useAction();
  const main = useRef();
  const allowed = VIEWS.filter((view) => may(me, view.role));
  const current = address.view ? allowed.find((view) => view.id === address.view) : allowed[0];
  useEffect(() => {
    setMenuOpen(false);
    main.current.focus();
    scrollTo(0, 0);
  }, [address.view, address.path.join("/")]);
  return html`
    <div class=${classes({ console: true, "menu-open": menuOpen })}>
      <aside class="rail" aria-label="Menu">
        <header class="row">
          <div class="grow"><${Brand} /><p class="quiet clip">${me.company}</p></div>
          <button class="button small menu" aria-expanded=${menuOpen} onClick=${() => setMenuOpen(!menuOpen)}>Menu</button>
        </header>
        <${Navigation} views=${allowed.filter((view) => view.label)} current=${current} onChosen=${() => setMenuOpen(false)} />
        <footer>
          <a class="row" href="/desk"><${Icon} name="desk" />Open the desk</a>
          <${Problem} error=${error} />
          <div class="row">
            <a class="row grow" href=${link("account")} aria-label="Your account: ${me.name}"><${Avatar} name=${me.name} tone="good" /><span class="clip">${me.name}</span></a>
            <${IconButton} icon="leave" label="Sign out" onClick=${() => run(() => api.delete("session").then(onSignedOut))} />
          </div>
        </footer>
      </aside>
      <main ref=${main} tabindex="-1">
        ${current
          ? html`<${View} key="${current.id} ${address.discards}" view=${current} me=${me} path=${address.path} query=${address.query} />`
          : html`<${Page} title="Not found"><${Empty} icon="alert" title="There is no such page" text="The address is wrong, or your role cannot open it." /><//>`}
      </main>
    </div>`;
}

function Console() {
  const address = useAddress();
  if (address.view === "password") return html`<${ChoosePassword} token=${address.path[0]} />`;
  if (address.view === "forgot") return html`<${Forgot} />`;
  return html`<${Session} url=${apiUrl("session")} title="Sign in to the console">
    ${(me, onSignedOut) => html`<${Shell} me=${me} address=${address} onSignedOut=${onSignedOut} />`}
  <//>`;
}

render(html`<${Console} />`, guarded(document.getElementById("app")));
