/** The console's requests, and its addresses: `#/view/part/part?name=value`. */
import { labelOf } from "../shared/format.js";
import { ask } from "../shared/parts.js";
import { useLoaded } from "../shared/ui.js";
import { useGuardedHash } from "../shared/leaving.js";
import { staffRequest } from "../shared/session.js";

const ROLES = ["rep", "supervisor", "admin"];
const OVERTAKEN = 412;
const INVALID = 422;
const CHANGES_DRAFT = /^(files|draft|(uploads\/)?knowledge)\//;

export const may = (me, role) => ROLES.indexOf(me.role) >= ROLES.indexOf(role);

/** "?a=1", leaving out what is empty. */
export function query(values = {}) {
  const text = new URLSearchParams(Object.entries(values).filter(([, value]) => (value ?? "") !== "")).toString();
  return text && `?${text}`;
}

export const apiUrl = (path, values) => `/console/api/${path}${query(values)}`;

/** The server names a faulty value by its path in the request, and a form by its last part. */
const inFormWords = (message) => message.replace(/(^|; )body\.(?:\w+\.)*([a-z]\w*)(?:\.\d+)*: (?:Value error, )?/g, (_, after, name) => `${after && "\n"}${labelOf(name)}: `);

/** GET, or POST when there is a body. */
export function api(path, body, options) {
  const send = (sent, agreed) =>
    staffRequest(apiUrl(path), sent, options).catch(async (error) => {
      if (error.status === INVALID) error.message = inFormWords(error.message);
      if (error.status !== OVERTAKEN) throw error;
      // Something more may have been saved while the question stood open, so it is tried as it was once more.
      if (error.message === agreed) return send({ ...body, overwrite: true });
      if (!(await ask({ title: "Replace a colleague’s change?", verb: "Replace it", text: error.message }))) throw error;
      return send(body, error.message);
    });
  const answer = send(body);
  return (body || options) && CHANGES_DRAFT.test(path) ? answer.finally(() => dispatchEvent(new Event("draft-changed"))) : answer;
}
api.put = (path, body) => api(path, body, { method: "PUT" });
api.delete = (path) => api(path, null, { method: "DELETE" });

/** POST a file as the request's whole body, with its name and `values` in the query. */
api.upload = (path, file, values, options) => api(path + query({ name: file.name, ...values }), file, options);

/** `useLoaded` for a GET. */
export function useApi(path, values) {
  const address = path + query(values);
  return useLoaded(() => api(address), [address]);
}

/** `link("customers", id)`; a last argument that is an object becomes the query. */
export function link(...parts) {
  const values = typeof parts.at(-1) === "object" ? parts.pop() : {};
  return `#/${parts.map(encodeURIComponent).join("/")}${query(values)}`;
}

export const go = (...parts) => void (location.hash = link(...parts));

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export function useAddress() {
  const { hash, discards } = useGuardedHash();
  const [path, search] = hash.split("?");
  const [view, ...rest] = path.split("/").filter(Boolean).map(decoded);
  return { view, path: rest, query: Object.fromEntries(new URLSearchParams(search)), discards };
}
