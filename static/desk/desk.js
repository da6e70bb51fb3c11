/** The desk's shell: the rail, the queue, and whatever the address after `#` names. */
import { CallBar } from "./call.js";
import { guarded } from "../shared/guards.js";
import { classes, Empty, html, render, useChanges, useEffect, useLoaded, useState } from "../shared/ui.js";
import { useGuardedHash } from "../shared/leaving.js";
import { Session } from "../shared/session.js";
import { useAlerts } from "./alerts.js";
import { Conversation } from "./conversation.js";
import { api, QueueFeed } from "./feeds.js";
import { Shortcuts, useKeys } from "./keys.js";
import { Matters, useMatters } from "./tasks.js";
import { CustomerPage } from "./person.js";
import { grouped, Queue } from "./queue.js";
import { Rail, setPresence } from "./rail.js";
import { Replies } from "./replies.js";
import { Search } from "./search.js";
import { Team } from "./team.js";
import { supervises } from "./words.js";
import { useFeeds } from "./work.js";

const open = (entry) => entry && (location.hash = entry.conversation);

const Idle = ({ waiting }) => html`
  <main class="work">
    <h1 class="unseen">Desk</h1>
    <${Empty} icon="desk" tone="good" title=${waiting ? "Pick a conversation" : "All caught up"}
      text="Each one comes with a brief: who it is, what they need, and what not to make them repeat.">
      <p class="hints"><kbd>W</kbd> whoever is next <kbd>/</kbd> search <kbd>?</kbd> all shortcuts</p>
    <//>
  </main>`;

function Desk({ rep, onSignedOut }) {
  const [shift] = useState(() => new QueueFeed());
  const [dialog, setDialog] = useState(null);
  const place = useGuardedHash().hash;
  useChanges(shift);
  useEffect(() => shift.start(), []);
  const { queue, snapshot } = shift;
  const me = snapshot?.reps.find(({ id }) => id === rep.id);
  const feeds = useFeeds(rep, place, queue);
  const matters = useMatters(snapshot);
  const replies = useLoaded(() => api("replies"), [place]);
  useAlerts(queue, me, place);
  useEffect(() => void (me?.presence === "offline" && setPresence("available")), [Boolean(me)]);

  const groups = grouped(queue ?? [], rep);
  const listed = Object.values(groups).flat();
  const needing = [...groups.Offered, ...groups.Yours.filter((entry) => entry.unread), ...groups.Waiting];
  useEffect(() => void (document.title = `${needing.length ? `(${needing.length}) ` : ""}Tellonce desk`), [needing.length]);

  const step = (by) => () => open(listed[Math.max(0, listed.findIndex((entry) => entry.conversation === place) + by)]);
  const search = () => setDialog("search");
  const close = () => setDialog(null);
  useKeys({
    j: step(1), k: step(-1), "alt+arrowdown": step(1), "alt+arrowup": step(-1), "/": search, "ctrl+k": search,
    w: () => open(needing.find((entry) => entry.conversation !== place)), f: () => (location.hash = "follow-ups"), "?": () => setDialog("keys"),
  });

  function leave() {
    location.hash = "";
    requestAnimationFrame(() => document.querySelector(".side nav")?.focus());
  }
  const page = {
    "follow-ups": () => html`<${Matters} matters=${matters} />`,
    replies: () => html`<${Replies} rep=${rep} replies=${replies} />`,
    team: supervises(rep) && (() => html`<${Team} queue=${queue} snapshot=${snapshot} />`),
  }[place];
  const inside = feeds.has(place)
    ? html`<${Conversation} key=${place} feed=${feeds.get(place)} rep=${rep} snapshot=${snapshot} matters=${matters} replies=${replies.value ?? []} onLeave=${leave} />`
    : place.startsWith("cus_") && html`<${CustomerPage} key=${place} id=${place} onLeave=${leave} />`;
  return html`
    <div class=${classes({ desk: true, inside, paged: page })}>
      <${Rail} rep=${rep} me=${me} place=${page ? place : ""} needing=${needing.length} matters=${matters.value?.length}
        onSearch=${search} onKeys=${() => setDialog("keys")} onSignedOut=${onSignedOut} />
      ${!page && html`<${Queue} shift=${shift} groups=${groups} me=${me} selected=${place} feeds=${feeds} onSearch=${search} />`}
      ${page ? page() : inside || html`<${Idle} waiting=${needing.length} />`}
    </div>
    <${CallBar} current=${place} />
    ${dialog === "search" && html`<${Search} onClose=${close} />`}
    ${dialog === "keys" && html`<${Shortcuts} onClose=${close} />`}`;
}

const Page = () => html`
  <${Session} url="/desk/api/session" title="Sign in to the desk">${(rep, onSignedOut) => html`<${Desk} rep=${rep} onSignedOut=${onSignedOut} />`}<//>`;

render(html`<${Page} />`, guarded(document.getElementById("app")));
