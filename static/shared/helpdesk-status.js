/** A delivery's state in words. */
import { timeOf } from "./format.js";

export function standing({ helpdesk, state, arrived, reference, error, next_try: nextTry }) {
  const ticket = `${helpdesk}${reference ? ` as #${reference}` : ""}`;
  const trouble = arrived ? `Out of touch with ${helpdesk}.` : `Not yet delivered to ${helpdesk}.`;
  return {
    sending: { tone: "info", icon: "clock", title: `Sending to ${helpdesk}…` },
    delivered: { tone: "good", icon: "check", title: `Delivered to ${ticket}.` },
    retrying: { tone: "warn", icon: "clock", title: trouble, detail: `${error} Next try at ${timeOf(nextTry)}.` },
    failed: { tone: "bad", icon: "alert", title: arrived ? trouble : `Not delivered to ${helpdesk}.`, detail: error },
    finished: { tone: "", icon: "check", title: arrived ? `Was with ${ticket}.` : `No longer sent to ${helpdesk}.` },
  }[state];
}
