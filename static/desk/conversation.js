/** One conversation at the desk: its transcript beside what is known, and what the rep can do with it. */
import { HelpdeskStatus } from "./helpdesk-status.js";
import { CallControl } from "./call.js";
import { timeOf } from "../shared/format.js";
import { Tabs, toast } from "../shared/parts.js";
import { Empty, html, Icon, Loading, Problem, useAction, useChanges, useEffect, useLayoutEffect, useLoaded, useRef, useState } from "../shared/ui.js";
import { useAttention } from "./alerts.js";
import { Articles } from "./articles.js";
import { Brief, Top } from "./brief.js";
import { api } from "./feeds.js";
import { useKeys } from "./keys.js";
import { Snooze, Tags } from "./later.js";
import { HandBack } from "./leaving.js";
import { Person, Timeline } from "./person.js";
import { PromiseForm } from "./promises.js";
import { Back, Badges, Portrait } from "./queue.js";
import { Reply } from "./reply.js";
import { Resolve } from "./resolve.js";
import { Thread, viewOf } from "./thread.js";
import { Transfer } from "./transfer.js";
import { useTranslations } from "./translation.js";
import { channelOf, nameOf, outcomeOf, supervises } from "./words.js";

const TABS = [["brief", "Brief"], ["customer", "Customer"], ["timeline", "Timeline"], ["articles", "Articles"]];
const PANES = [["known", "What is known"], ["talk", "Conversation"]];

const tabsOf = (pairs, current, select) => pairs.map(([id, label]) => ({ label, current: id === current, onClick: () => select(id) }));

function Open({ feed, rep, snapshot, replies, matters, onLeave }) {
  const { entry, rating, proof } = feed.state;
  const [pane, setPane] = useState(entry.mine ? "talk" : "known");
  const [tab, setTab] = useState("brief");
  const [dialog, setDialog] = useState(null);
  const { run, busy, error } = useAction();
  const heading = useRef();
  const field = useRef();
  const assistance = useLoaded(() => api("assistance"), []).value;
  const translations = useTranslations(feed, assistance);
  const attentive = useAttention();
  // The field has the focus before the next key arrives, which would otherwise be lost or taken for a shortcut.
  const [focusAsked, askFocus] = useState(null);
  const focusField = () => askFocus({});
  useLayoutEffect(() => void (focusAsked && field.current?.focus()), [focusAsked]);
  const answering = entry.mine || feed.claiming;
  useLayoutEffect(() => {
    if (!answering) return heading.current.focus();
    setPane("talk");
    if (!feed.drafts.note) feed.set({ mode: "reply" });
    focusField();
  }, [answering]);
  useEffect(() => void (attentive && entry.mine && feed.markRead()), [attentive, entry.mine, feed.log.last("message", "file")]);

  const closed = entry.status === "closed";
  const free = !closed && !entry.held_by;
  const inCharge = entry.mine || (!closed && supervises(rep));
  const canHandBack = entry.mine && !entry.ended;
  const view = viewOf(nameOf(entry));
  const post = (verb) => () => run(() => api(`${feed.path}/${verb}`, {}));
  const claim = () => run(() => feed.claim());
  const show = (name) => () => setDialog(name);
  const close = show(null);
  const canSnooze = entry.mine && !entry.callback && (entry.ended || entry.gone_since || entry.snoozed_until || entry.channel === "email");
  const snooze = entry.snoozed_until ? post("wake") : show("snooze");
  function done(news) {
    toast(news);
    onLeave();
  }
  function write(mode) {
    feed.set({ mode });
    setPane("talk");
    focusField();
  }
  function insert(text) {
    feed.write("reply", [feed.drafts.reply.trimEnd(), text].filter(Boolean).join("\n"));
    write("reply");
  }
  function showTab(name) {
    setTab(name);
    setPane("known");
  }
  useKeys({
    a: free && claim, r: entry.mine && (() => write("reply")), n: () => write("note"),
    t: inCharge && show("transfer"), b: canHandBack && show("back"), e: inCharge && show("resolve"), z: canSnooze && snooze,
    ...Object.fromEntries(TABS.map(([name], index) => [index + 1, () => showTab(name)])),
  });

  return html`
    <header class="row">
      <${Back} onClick=${onLeave} />
      <${Portrait} entry=${entry} />
      <div class="grow">
        <h1 ref=${heading} class="clip" tabindex="-1">${nameOf(entry)}</h1>
        <div class="row wrap badges">
          <span class="quiet">${channelOf(entry.channel)[1]}</span>
          ${proof === "new_record"
            ? html`<span class="badge info">New customer</span>`
            : entry.verified && html`<span class="badge good"><${Icon} name="shield" />Verified</span>`}
          <${Badges} entry=${entry} snapshot=${snapshot} me=${snapshot?.reps.find(({ id }) => id === rep.id)} />
          ${closed && entry.outcome && html`<span class="badge info">${outcomeOf(entry.outcome)}</span>`}
          ${rating?.score && html`<span class="badge"><${Icon} name="star" />${rating.score} of 5</span>`}
          <${Tags} feed=${feed} />
        </div>
      </div>
      ${inCharge && html`<button class="button compact" title="Transfer (T)" onClick=${show("transfer")}><${Icon} name="swap" /><span>${entry.mine ? "Transfer" : "Reassign"}</span></button>`}
      ${canSnooze && html`<button class="button compact" title="${entry.snoozed_until ? "Unsnooze" : "Snooze"} (Z)" onClick=${snooze}><${Icon} name="clock" /><span>${entry.snoozed_until ? "Unsnooze" : "Snooze"}</span></button>`}
      ${closed && entry.ended && html`<button class="button" disabled=${busy} onClick=${post("reopen")}><${Icon} name="undo" />Reopen</button>`}
      ${canHandBack && html`<button class="button compact" title="Hand back to the assistant (B)" onClick=${show("back")}><${Icon} name="spark" /><span>Hand back</span></button>`}
      ${inCharge && html`<button class="button ${entry.mine ? "primary" : "compact"}" title="Resolve (E)" onClick=${show("resolve")}><${Icon} name="check" /><span>Resolve</span></button>`}
      ${free && html`<button class="button primary" title="Take over (A)" disabled=${busy} onClick=${claim}>Take over</button>`}
    </header>
    <${Problem} error=${error} />
    ${feed.dropped && html`<p class="notice warn" role="status"><${Icon} name="clock" />Reconnecting… What you write will be sent.</p>`}
    ${entry.gone_since && html`<p class="notice" role="status"><${Icon} name="leave" />
      They closed the page or lost their connection at ${timeOf(entry.gone_since)}. A reply waits in the chat, and after two minutes goes by mail or text if they have an address.
    </p>`}
    ${!closed && (entry.channel === "phone" || entry.callback) && html`<${CallControl} conversation=${feed.id} mine=${entry.mine} />`}
    <div class="switcher"><${Tabs} label="Show" tabs=${tabsOf(PANES, pane, setPane)} /></div>
    <div class="panes" data-pane=${pane}>
      <div class="talk">
        <${Thread} feed=${feed} view=${view} rep=${rep} translations=${translations} />
        <${Reply} feed=${feed} rep=${rep} replies=${replies} field=${field} view=${view} hasModel=${assistance?.offered} translations=${translations}
          onMode=${write} onInsert=${insert} onPromise=${show("promise")} onLeaveField=${() => heading.current.focus()} />
      </div>
      <section class="known" aria-label="What is known">
        <${Top} feed=${feed} view=${view} />
        <${HelpdeskStatus} key=${entry.status} conversation=${feed.id} />
        <${Tabs} label="Details" tabs=${tabsOf(TABS, tab, setTab)} />
        ${tab === "brief" && html`<${Brief} feed=${feed} matters=${matters} view=${view} />`}
        ${tab === "customer" && html`<${Person} subject=${feed.id} feed=${feed} />`}
        ${tab === "timeline" && html`<${Timeline} subject=${feed.id} name=${nameOf(entry)} version=${feed.state} visitor=${!entry.verified} />`}
        ${tab === "articles" && html`<${Articles} feed=${feed} onInsert=${entry.mine && insert} />`}
      </section>
    </div>
    ${dialog === "transfer" && snapshot && html`<${Transfer} entry=${entry} feed=${feed} snapshot=${snapshot} onDone=${done} onClose=${close} />`}
    ${dialog === "resolve" && html`<${Resolve} feed=${feed} onDone=${done} onClose=${close} />`}
    ${dialog === "snooze" && html`<${Snooze} feed=${feed} onDone=${done} onClose=${close} />`}
    ${dialog === "promise" && html`<${PromiseForm} feed=${feed} onSaved=${() => toast("The promise is in the brief")} onClose=${close} />`}
    ${dialog === "back" && html`<${HandBack} feed=${feed} onDone=${done} onClose=${close} />`}`;
}

export function Conversation(props) {
  const { feed, onLeave } = props;
  useChanges(feed);
  useEffect(() => feed.start(), [feed]);
  return html`
    <main class="work">
      ${feed.error
        ? html`<h1 class="unseen">Conversation</h1>
            <${Empty} icon="alert" tone="bad" title="This conversation cannot be shown" text=${feed.error.message}>
              <button class="button" onClick=${onLeave}>Back to the queue</button>
            <//>`
        : feed.state ? html`<${Open} ...${props} />` : html`<${Loading} />`}
    </main>`;
}
