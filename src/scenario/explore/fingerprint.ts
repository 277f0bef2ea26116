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

  private spell(value: object): string {
    if (Array.isArray(value)) return `[${value.map((item) => this.part(item)).join()}`;
    const parts = ['{'];
    for (const key of Object.keys(value)) {
      const field = (value as Record<string, unknown>)[key];
      if (field !== undefined) parts.push(`${this.ofText(key)}:${this.part(field)}`);
    }
    return parts.join();
  }

  of(value: object): number {
    let id = this.byIdentity.get(value);
    if (id === undefined) {
      id = this.ofText(this.spell(value));
      this.byIdentity.set(value, id);
    }
    return id;
  }
}
