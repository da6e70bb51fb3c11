/** What the widget keeps in the browser between pages. Never the token, and never the transcript. */

function storage() {
  try {
    return localStorage ?? {};
  } catch {
    // The visitor has blocked storage, so the chat lasts as long as the page.
    return {};
  }
}

/** Every value is filed under its person, so that a slow tab cannot write into the next person's chat. */
export class Saved {
  #store = storage();
  #site;
  #mine;

  constructor(site, person) {
    this.#site = `tellonce:${site}:`;
    this.#mine = `${this.#site}${JSON.stringify(person)}:`;
    this.person = person;
  }

  /** Who this browser is signed in as, in whichever tab spoke last. Empty for nobody. */
  get current() {
    return this.#store[`${this.#site}person`] ?? "";
  }

  /** Make this person the browser's, and remove all that anybody else left. */
  takeOver() {
    const visitor = `${this.#site}"":`;
    const carriesOn = this.person && !this.current && !this.#store[`${visitor}verified`];
    this.#write(`${this.#site}person`, this.person);
    if (carriesOn) this.#keys(visitor).forEach((key) => this.#write(this.#mine + key.slice(visitor.length), this.#store[key]));
    for (const key of this.#keys(this.#site)) {
      if (key !== `${this.#site}person` && !key.startsWith(this.#mine)) delete this.#store[key];
    }
  }

  get(name) {
    return JSON.parse(this.#store[this.#mine + name] ?? "null");
  }

  /** An empty value removes the entry. */
  set(name, value) {
    this.#write(this.#mine + name, value && JSON.stringify(value));
  }

  all(prefix) {
    return this.#keys(this.#mine + prefix).map((key) => JSON.parse(this.#store[key]));
  }

  clear() {
    this.#keys(this.#mine).forEach((key) => delete this.#store[key]);
  }

  #keys(prefix) {
    return Object.keys(this.#store).filter((key) => key.startsWith(prefix));
  }

  #write(key, text) {
    try {
      if (text) this.#store[key] = text;
      else delete this.#store[key];
    } catch {
      // The site has filled its quota.
      this.#store = { ...this.#store, [key]: text };
    }
  }
}
