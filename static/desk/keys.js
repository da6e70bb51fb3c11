/** Keyboard shortcuts. Single keys work outside a field, and Escape leaves the field. */
import { html, Modal, useLayoutEffect, useRef, useState } from "../shared/ui.js";
import { preference } from "./alerts.js";

const singleKeys = preference("single-keys", true);
const LISTED = {
  Anywhere: [[["Ctrl", "K"], "Search"], [["Alt", "↓"], "Next conversation"], [["Alt", "↑"], "Previous conversation"]],
  "While writing": [
    [["Enter"], "Send, or in a mail a new line"], [["Shift", "Enter"], "New line"], [["/"], "Saved replies, at the start of a word"],
    [["Ctrl", "Enter"], "Send a mail, or confirm a dialog"], [["Esc"], "Leave the field"],
  ],
  "Outside a field": [
    [["J"], "Next conversation"], [["K"], "Previous conversation"], [["W"], "Whoever needs you next"], [["A"], "Take over, or accept"],
    [["R"], "Reply"], [["N"], "Private note"], [["T"], "Transfer"], [["B"], "Hand back"], [["E"], "Resolve"], [["Z"], "Snooze"], [["F"], "Follow-ups"],
    [["1", "4"], "Brief, customer, timeline, articles", "–"], [["/"], "Search"], [["?"], "This list"],
  ],
};

const STILL_TYPING_MS = 1500;
let typedAt = -Infinity;

/** The rep is about to write in a field that is yet to appear, so their next letters are no commands. */
export const expectTyping = () => void (typedAt = performance.now());

// A click ends the sentence.
addEventListener("pointerdown", () => (typedAt = -Infinity), true);

function pressed(event) {
  const key = event.key?.toLowerCase();
  if (event.ctrlKey || event.metaKey) return event.altKey || event.shiftKey ? null : `ctrl+${key}`;
  // The next conversation may have no field, and what they go on to type there is no command until they pause or press Escape.
  if (event.altKey && key?.startsWith("arrow") && event.target.matches("textarea")) typedAt = Infinity;
  if (event.altKey) return `alt+${key}`;
  // A field can vanish mid-sentence, as when a supervisor reassigns, and the rest of the sentence is no command.
  if (event.target.closest("input, textarea, select") || event.timeStamp - typedAt < STILL_TYPING_MS) {
    typedAt = key?.length === 1 || key === "shift" || key === "backspace" ? event.timeStamp : -Infinity;
    return null;
  }
  return singleKeys.get() ? key : null;
}

/** `actions` maps "j", "alt+arrowdown" or "ctrl+k" to what it does, or to something false while it does nothing. */
export function useKeys(actions) {
  const latest = useRef();
  latest.current = actions;
  useLayoutEffect(() => {
    function act(event) {
      const action = latest.current[pressed(event)];
      if (!action || event.defaultPrevented || event.isComposing || document.querySelector("dialog:modal")) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", act);
    return () => removeEventListener("keydown", act);
  }, []);
}

export function Shortcuts({ onClose }) {
  const [on, setOn] = useState(singleKeys.get);
  return html`
    <${Modal} title="Keyboard shortcuts" onClose=${onClose}>
      <div class="stack">
        ${Object.entries(LISTED).map(([title, shortcuts]) => html`<section>
          <h3 class="eyebrow">${title}</h3>
          <dl class="shortcuts">
            ${shortcuts.map(([keys, action, between]) => html`<div class="row">
              <dt class="grow">${action}</dt>
              <dd class="row">${keys.map((key, index) => html`${index > 0 && between}<kbd>${key}</kbd>`)}</dd>
            </div>`)}
          </dl>
        </section>`)}
        <label class="check"><input type="checkbox" checked=${on} onChange=${() => setOn(singleKeys.set(!on))} />Use the single keys</label>
      </div>
    <//>`;
}
