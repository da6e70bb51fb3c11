/** The script that a site embeds. It defines `Tellonce` at once, and loads the widget behind it. See docs/setup/chat.md. */
(() => {
  if (window.Tellonce?.identify) return;
  const { src, dataset } = document.currentScript;
  if (!dataset.tenant) throw new Error('Tellonce: the script tag needs data-tenant="…", the short name of your company.');

  const parsed = new Promise((resolve) => (document.body ? resolve() : addEventListener("DOMContentLoaded", resolve)));
  const widget = Promise.all([import(new URL("widget.js", src)), parsed]).then(([{ mount }]) =>
    mount({ server: new URL("../../", src), ...dataset }),
  );
  const call = (name) => (argument) => widget.then((api) => api[name](argument));
  window.Tellonce = { identify: call("identify"), signOut: call("signOut"), open: call("open"), close: call("close") };
  dispatchEvent(new Event("tellonce:ready"));
})();
