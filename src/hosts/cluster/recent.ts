const MAX_ITEMS = 2000;
const MAX_CHARACTERS = 16_000_000;

/** The latest requests, or things like them. It is bounded, so memory levels off under endless traffic. */
export class Recent<T> {
  /** Oldest first. */
  readonly items: T[] = [];
  /** How many earlier items are no longer kept. */
  dropped = 0;
  readonly #sizes: number[] = [];
  #characters = 0;

  add(item: T, characters: number): void {
    this.items.push(item);
    this.#sizes.push(characters);
    this.#characters += characters;
    while (this.items.length > MAX_ITEMS || (this.#characters > MAX_CHARACTERS && this.items.length > 1)) {
      this.items.shift();
      this.#characters -= this.#sizes.shift()!;
      this.dropped++;
    }
  }
}
