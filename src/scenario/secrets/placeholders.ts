// Placeholders for secret values. They are numbered, and not hashed, since a hash gives a weak password away.
import { base64, utf8 } from '@scure/base';
import { isObject, type Json } from '../../json/json.ts';
import { readJson } from '../../json/text.ts';
import { mapSecretValues, mapStrings, type Scalar, type SecretValue } from './values.ts';

const PLACEHOLDER = /^(?:placeholder-(\d+)|\{"placeholder":(\d+)\}|-99(\d+))$/;
/** A shorter value, such as `admin`, turns up elsewhere by chance. */
const SHORTEST_COPY = 8;
/** What these hold is no secret, and requests depend on it. */
const NAMING_FIELD = /^(name|generateName|namespace|uid|kind|apiVersion|type|image|labels|order)$/;

const toBase64 = (text: string) => base64.encode(new TextEncoder().encode(text));

function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** What a value stands for, whichever way it is written. `text` is absent for bytes that are not text. */
function contentOf({ value, isBase64 }: Omit<SecretValue, 'holder'>) {
  const bytes = isBase64 ? attempt(() => base64.decode(String(value).replace(/[\r\n]/g, ''))) : undefined;
  if (!bytes) return { id: toBase64(String(value)), text: String(value), isEncoded: false };
  return { id: base64.encode(bytes), text: attempt(() => utf8.encode(bytes)), isEncoded: true };
}

function placeholderNumber(found: SecretValue): number | undefined {
  const digits = PLACEHOLDER.exec(contentOf(found).text ?? '')
    ?.slice(1)
    .join('');
  return digits ? Number(digits) : undefined;
}

function valuesIn(content: Json): SecretValue[] {
  const values: SecretValue[] = [];
  mapSecretValues(content, (found) => {
    values.push(found);
    return found.value;
  });
  return values;
}

/** What holds a real value, and not a placeholder: `secret/login`, `a token`. */
export function secretHolders(content: Json): string[] {
  const real = valuesIn(content).filter((found) => placeholderNumber(found) === undefined);
  return [...new Set(real.map(({ holder }) => holder))];
}

function namesIn(content: Json): string {
  const names = new Set<string>();
  mapStrings(content, (text, path) => {
    if (path.slice(-2).some((key) => NAMING_FIELD.test(String(key)))) names.add(text);
    return text;
  });
  return [...names].join('\n');
}

export class Placeholders {
  /** By the value's bytes in base 64. */
  readonly #numbers = new Map<string, number>();
  /** Each spelling of a hidden value, with the same spelling of its placeholder. */
  readonly #spellings = new Map<string, string>();
  #last = 0;

  /** Keeps clear of the placeholders that this content has already. */
  avoid(content: Json): this {
    for (const found of valuesIn(content)) this.#last = Math.max(this.#last, placeholderNumber(found) ?? 0);
    return this;
  }

  /** Also hides the copies of the secret values in this content, which is not itself given out. */
  learn(content: Json): this {
    valuesIn(content).forEach(this.#replace);
    return this;
  }

  readonly #replace = (found: SecretValue): Scalar => {
    if (placeholderNumber(found) !== undefined) return found.value;
    const { id, text = '', isEncoded } = contentOf(found);
    const number = this.#numbers.get(id) ?? ++this.#last;
    this.#numbers.set(id, number);
    // A server refuses a number here, and a Docker configuration that is not JSON. It should go on doing just that.
    if (typeof found.value !== 'string') return Number(`-99${number}`);
    const isJson = isObject(attempt(() => readJson(text)));
    const plain = isJson ? `{"placeholder":${number}}` : `placeholder-${number}`;
    if (text.trim().length >= SHORTEST_COPY) this.#spellings.set(text.trim(), plain).set(id, toBase64(plain));
    return isEncoded ? toBase64(plain) : plain;
  };

  /** Manifests, steps or a scenario, with a placeholder for each secret value and for its copies in other objects. */
  hide<T extends Json>(content: T): T {
    this.avoid(content);
    const hidden = mapSecretValues(content, this.#replace);
    const names = namesIn(hidden);
    const spellings = [...this.#spellings]
      .filter(([real]) => !names.includes(real) && !'placeholder-'.includes(real))
      .sort(([a], [b]) => b.length - a.length);
    const withoutCopies = (text: string) =>
      spellings.reduce((result, [real, placeholder]) => result.replaceAll(real, placeholder), text);
    return mapStrings(hidden, withoutCopies) as T;
  }
}
