/** Asks before a link or the Back button takes away a form that holds unsaved words. */
import { ask } from "./parts.js";
import { useEffect, useState } from "./ui.js";

/** Forms object to a reload while they hold such words. Those behind a sign-in cannot be asked about. */
const holdsTyping = () => document.querySelector(".console, .desk")?.checkVisibility() && !dispatchEvent(new Event("beforeunload", { cancelable: true }));

/** Gives `{ hash, discards }`: the part of the address after `#` that is to be shown, and how often typing was given up. */
export function useGuardedHash() {
  const [shown, setShown] = useState({ hash: location.hash.slice(1), discards: 0 });
  useEffect(() => {
    let { hash, discards } = shown;
    let asking = false;
    // Entries of the history are numbered, so that staying can return to this one from either side.
    let place = history.state?.place ?? 0;
    history.replaceState({ place }, "");
    async function follow() {
      if (!history.state) history.replaceState({ place: place + 1 }, "");
      if (asking) return;
      if (location.hash.slice(1) !== hash && holdsTyping()) {
        asking = true;
        const leaves = await ask({ title: "Discard what you typed?", verb: "Discard", text: "It has not been saved." });
        asking = false;
        if (!leaves) return stay();
        discards++;
      }
      hash = location.hash.slice(1);
      place = history.state.place;
      setShown({ hash, discards });
    }
    const stay = () => (history.state.place === place ? history.replaceState({ place }, "", `#${hash}`) : history.go(place - history.state.place));
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return shown;
}
