/** Finding a customer while typing. */
import { api, query } from "../api.js";
import { Field } from "../../shared/forms.js";
import { html, Problem, useEffect, useLoaded, useState } from "../../shared/ui.js";

const PAUSE_MS = 300;

export const cardLine = ({ external_id, account, addresses }) => [external_id, account, ...addresses.map((one) => one.address?.value ?? one)].filter(Boolean).join(" · ");

/** Gives `useLoaded`'s result for `text`, once typing has paused. */
export function useSearch(text) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return useLoaded(async () => (settled.trim() ? api(`customers${query({ q: settled })}`) : null), [settled]);
}

/** A form's field whose value is the chosen customer's id. What was typed is sent as `textName`, if that is given. */
export function CustomerPicker({ name, textName, label, hint, start = "" }) {
  const [text, setText] = useState(start);
  const [chosen, setChosen] = useState();
  const { value, error } = useSearch(text);
  const cards = value?.slice(0, 6) ?? [];
  return html`
    <${Field} label=${label} name=${textName} type="search" value=${start} hint=${hint} placeholder="Name, address, number or id" autocomplete="off" maxlength="200" required onInput=${({ target }) => setText(target.value)} />
    <${Problem} error=${error} />
    ${value?.length === 0 && html`<p class="quiet" role="status">No customer matches.</p>`}
    ${cards.length > 0 && html`
      <div class="stack picks" role="group" aria-label="Customers found">
        ${cards.map((card) => html`
          <label key=${card.id} class="check">
            <input type="checkbox" checked=${card.id === chosen} onChange=${({ target }) => setChosen(target.checked ? card.id : null)} />${card.name}<span class="quiet">${cardLine(card)}</span>
          </label>`)}
      </div>`}
    <input type="hidden" name=${name} value=${cards.some((card) => card.id === chosen) ? chosen : ""} />`;
}
