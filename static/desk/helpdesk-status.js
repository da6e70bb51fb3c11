/** Where a conversation stands on its way to a helpdesk, as the desk shows it. */
import { api } from "./feeds.js";
import { html, Icon, Problem, useAction, useEffect, useLoaded } from "../shared/ui.js";
import { standing } from "../shared/helpdesk-status.js";

const LOOK_AGAIN_MS = { moving: 2000, settled: 30_000 };

function Delivery({ delivery, onChange }) {
  const { run, busy, error } = useAction();
  const { tone, icon, title, detail } = standing(delivery);
  const retry = () => run(() => api(`deliveries/${delivery.id}/retry`, {}).finally(onChange));
  return html`
    <div class="notice ${tone}" role="status">
      <${Icon} name=${icon} />
      <div class="grow"><strong>${title}</strong> ${detail}</div>
      ${delivery.link && html`<a class="button small" href=${delivery.link} target="_blank" rel="noreferrer">Open</a>`}
      ${delivery.can_retry && html`<button class="button small" disabled=${busy} onClick=${retry}>Try now</button>`}
    </div>
    <${Problem} error=${error} />`;
}

export function HelpdeskStatus({ conversation }) {
  const loaded = useLoaded(() => api(`conversations/${conversation}/deliveries`), [conversation]);
  const moving = loaded.value?.some(({ state }) => state === "sending" || state === "retrying");
  useEffect(() => {
    // A delivery is made a moment after its handover, so an empty answer is checked once soon.
    const soon = setTimeout(loaded.reload, LOOK_AGAIN_MS.moving);
    const timer = setInterval(loaded.reload, moving ? LOOK_AGAIN_MS.moving : LOOK_AGAIN_MS.settled);
    return () => (clearTimeout(soon), clearInterval(timer));
  }, [conversation, moving]);
  return loaded.value?.map((delivery) => html`<${Delivery} key=${delivery.id} delivery=${delivery} onChange=${loaded.reload} />`);
}
