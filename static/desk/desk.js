/** The rep's desk: signing in, and the queue beside the conversation that is open. */
import { Avatar, Brand, classes, Empty, html, Icon, IconButton, Pending, Problem, render, useAction, useChanges, useEffect, useLoaded, useState } from "../shared/ui.js";
import { Conversation } from "./conversation.js";
import { api, ConversationFeed, QueueFeed } from "./feeds.js";
import { Matters, useMatters } from "./matters.js";
import { Queue } from "./queue.js";

const MATTERS = "follow-ups";

function SignIn({ onSignedIn }) {
  const { run, busy, error } = useAction();
  function submit(event) {
    event.preventDefault();
    run(() => api("session", Object.fromEntries(new FormData(event.target))).then(onSignedIn));
  }
  return html`
    <main class="door">
      <form class="card stack" method="post" onSubmit=${submit}>
        <${Brand} />
        <h1>Sign in to the desk</h1>
        <label class="field">Email<input class="input" name="email" type="email" autocomplete="username" required autofocus /></label>
        <label class="field">Password<input class="input" name="password" type="password" autocomplete="current-password" required /></label>
        <${Problem} error=${error} />
        <button class="button primary" disabled=${busy}>Sign in</button>
      </form>
    </main>`;
}

function Desk({ rep, onSignedOut }) {
  const [feed] = useState(() => new QueueFeed());
  const [conversations] = useState(() => new Map());
  const [selected, setSelected] = useState(location.hash.slice(1));
  const matters = useMatters();
  const { run, error } = useAction();
  useChanges(feed);
  useEffect(() => feed.start(), []);

  const waiting = feed.queue?.filter((entry) => !entry.held_by).length ?? 0;
  const entry = feed.queue?.find(({ conversation }) => conversation === selected);
  if (entry && !conversations.has(selected)) conversations.set(selected, new ConversationFeed(selected));
  useEffect(() => void (document.title = `${waiting ? `(${waiting}) ` : ""}Tellonce desk`), [waiting]);
  useEffect(() => {
    const unsent = (open) => open.unsent.some(({ stored, failure }) => !stored && !failure);
    const warn = (event) => [...conversations.values()].some(unsent) && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, []);

  function select(id) {
    history.replaceState(null, "", id ? `#${id}` : location.pathname);
    setSelected(id);
  }
  function back() {
    select("");
    requestAnimationFrame(() => document.querySelector(".side nav")?.focus());
  }
  return html`
    <div class=${classes({ desk: true, inside: entry || selected === MATTERS })}>
      <aside class="side" aria-label="Desk">
        <header class="row"><${Brand} /><span class="quiet clip">${rep.company}</span></header>
        ${feed.dropped && html`<p class="notice warn" role="status"><${Icon} name="clock" />Reconnecting…</p>`}
        <${Queue} queue=${feed.queue} selected=${selected} onSelect=${select} />
        <p class="unseen" role="status">${waiting} waiting</p>
        <button class="row entry follow-ups" aria-current=${selected === MATTERS} onClick=${() => select(MATTERS)}>
          <${Icon} name="alert" /><span class="grow">Follow-ups</span>
          ${matters.value?.length > 0 && html`<span class="badge warn">${matters.value.length}</span>`}
        </button>
        <${Problem} error=${error} />
        <footer class="row">
          <${Avatar} name=${rep.name} tone="good" /><span class="grow clip">${rep.name}</span>
          <${IconButton} icon="leave" label="Sign out" onClick=${() => run(() => api("session", null, { method: "DELETE" }).then(onSignedOut))} />
        </footer>
      </aside>
      ${entry
        ? html`<${Conversation} key=${selected} entry=${entry} feed=${conversations.get(selected)} onBack=${back} />`
        : selected === MATTERS
          ? html`<${Matters} matters=${matters} onBack=${back} />`
          : html`<main class="work">
              <h1 class="unseen">Desk</h1>
              <${Empty} icon="desk" tone="good" title=${waiting ? "Pick a conversation" : "All caught up"}
                text="Each one comes with a brief: who it is, what is wrong, what was tried and what was promised." />
            </main>`}
    </div>`;
}

function Page() {
  const session = useLoaded(() => api("session"), []);
  useEffect(() => addEventListener("signed-out", session.reload), []);
  if (session.error?.status === 401) return html`<${SignIn} onSignedIn=${session.reload} />`;
  if (!session.value) return html`<main class="door"><${Pending} of=${session} /></main>`;
  return html`<${Desk} key=${session.value} rep=${session.value} onSignedOut=${session.reload} />`;
}

render(html`<${Page} />`, document.getElementById("app"));
