const MAX_REQUESTS = 2000;
const MAX_CHARACTERS = 16_000_000;

/** The latest requests, or lines of a log. It is bounded, so memory levels off under endless traffic. */
export class Recent<T> {
  /** Oldest first. */
  readonly items: T[] = [];
  /** How many earlier items are no longer kept. */
  dropped = 0;
  readonly #sizes: number[] = [];
  readonly #maxItems: number;
  #characters = 0;

  constructor(maxItems = MAX_REQUESTS) {
    this.#maxItems = maxItems;
  }

  add(item: T, characters: number): void {
    this.items.push(item);
    this.#sizes.push(characters);
    this.#characters += characters;
    while (this.items.length > this.#maxItems || (this.#characters > MAX_CHARACTERS && this.items.length > 1)) {
      this.items.shift();
      this.#characters -= this.#sizes.shift()!;
      this.dropped++;
    }
  }
}
