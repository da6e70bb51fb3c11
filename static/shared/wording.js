/** The widget's own words, in the language of the page that it is on. English is the key, and the fallback. */
import { SPANISH } from "./wording-es.js";

const CATALOGUES = new Map([["es", SPANISH]]);

export function language() {
  const [primary] = document.documentElement.lang.toLowerCase().split(/[-_]/);
  return CATALOGUES.has(primary) ? primary : "en";
}

/** `t("{name} joined the chat", { name })` */
export const t = (english, values) => (CATALOGUES.get(language())?.[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => values[name]);
