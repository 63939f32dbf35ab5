// One game's boards, as the server drew them, fetched a window at a time.

export class Boards {
  #requests = new Map();
  #windows = new Map();

  constructor(address, size, positions) {
    Object.assign(this, { address, size, count: Math.ceil(positions / size) });
  }

  #windowOf = (number) => Math.floor(number / this.size);

  /** The board after a move, if it has arrived. */
  html(number) {
    const found = this.#windows.get(this.#windowOf(number));
    return found?.boards[number % this.size].map((piece) => found.pieces[piece]).join("");
  }

  load = (number) => this.#fetch(this.#windowOf(number));

  /** Fetch the windows within `reach` of a move, nearest first. A later call takes over. */
  async prefetch(number, reach) {
    const here = this.#windowOf(number);
    const turn = (this.turn = Symbol());
    const wanted = [...Array(this.count).keys()]
      .filter((index) => Math.abs(index - here) <= reach && !this.#windows.has(index))
      .sort((a, b) => Math.abs(a - here) - Math.abs(b - here) || b - a);
    for (const index of wanted) {
      if (turn !== this.turn || !(await this.#fetch(index))) return;
    }
  }

  /** Resolves to whether the window arrived. One that failed is asked for again next time. */
  #fetch(index) {
    if (!this.#requests.has(index)) {
      const url = new URL(this.address, location.href);
      url.searchParams.set("boards", index);
      const request = fetch(url)
        .then((response) => (response.ok ? response.json() : Promise.reject(response)))
        .then((found) => Boolean(this.#windows.set(index, found)))
        .catch(() => !this.#requests.delete(index));
      this.#requests.set(index, request);
    }
    return this.#requests.get(index);
  }
}
