/** Gives equal plain data the same number, and different data different numbers: there is no hash to collide. */
export class Fingerprints {
  /** How much text it holds, as a measure of its memory. */
  characters = 0;
  private readonly byText = new Map<string, number>();
  /** Values are immutable and mostly shared between states, so few have to be read twice. */
  private readonly byIdentity = new WeakMap<object, number>();

  ofText(text: string): number {
    let id = this.byText.get(text);
    if (id === undefined) {
      id = this.byText.size;
      this.byText.set(text, id);
      this.characters += 50 + text.length;
    }
    return id;
  }

  private part(value: unknown): string {
    if (typeof value === 'object' && value !== null) return `#${this.of(value)}`;
    return typeof value === 'string' ? `$${this.ofText(value)}` : String(value);
  }

  of(value: object): number {
    let id = this.byIdentity.get(value);
    if (id === undefined) {
      const parts = Array.isArray(value)
        ? value.map((item) => this.part(item))
        : Object.entries(value).map(([key, field]) =>
            field === undefined ? '' : `${this.ofText(key)}:${this.part(field)}`,
          );
      id = this.ofText(`${Array.isArray(value) ? '[' : '{'}${parts.filter(Boolean).join()}`);
      this.byIdentity.set(value, id);
    }
    return id;
  }
}
