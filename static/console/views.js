import { OVERSIGHT } from "./oversight/views.js";
import { DraftCount } from "./setup/draft.js";

/**
 * Every view, in the order of the navigation. `role` is the least that may open it, and one without a `label` is
 * reached only by a link. `load` gives a module whose default export takes `{ me, path, query }`.
 */
export const VIEWS = [
  { id: "start", label: "Get started", icon: "flag", group: "", role: "admin", load: () => import("./setup/start.js") },
  ...OVERSIGHT,
  { id: "knowledge", label: "Knowledge", icon: "book", group: "Assistant", role: "supervisor", load: () => import("./setup/knowledge.js") },
  { id: "agents", label: "Agents", icon: "spark", group: "Assistant", role: "admin", load: () => import("./setup/agents.js") },
  { id: "procedures", label: "Procedures", icon: "list", group: "Assistant", role: "admin", load: () => import("./procedures/procedures.js") },
  { id: "policy", label: "Policy", icon: "lock", group: "Assistant", role: "admin", load: () => import("./setup/policy.js") },
  { id: "model", label: "Language model", icon: "bolt", group: "Assistant", role: "admin", load: () => import("./setup/language-model.js") },
  { id: "test", label: "Test", icon: "play", group: "Assistant", role: "supervisor", load: () => import("./preview/test.js") },
  { id: "publish", label: "Publish", icon: "send", group: "Assistant", role: "supervisor", Count: DraftCount, load: () => import("./setup/publish.js") },
  { id: "staff", label: "Staff", icon: "person", group: "Company", role: "admin", load: () => import("./setup/staff.js") },
  { id: "teams", label: "Teams", icon: "swap", group: "Company", role: "admin", load: () => import("./setup/teams.js") },
  { id: "channels", label: "Channels", icon: "globe", group: "Company", role: "supervisor", load: () => import("./setup/channels.js") },
  { id: "helpdesks", label: "Helpdesks", icon: "link", group: "Company", role: "supervisor", load: () => import("./setup/helpdesks.js") },
  { id: "imports", label: "Imports", icon: "upload", group: "Company", role: "admin", load: () => import("./setup/imports.js") },
  { id: "keys", label: "Keys", icon: "key", group: "Company", role: "admin", load: () => import("./setup/keys.js") },
  { id: "changes", label: "Change log", icon: "history", group: "Company", role: "supervisor", load: () => import("./setup/changes.js") },
  { id: "account", role: "rep", load: () => import("./setup/account.js") },
];
