// The values that must differ between the fake and a cluster, and which stands for which.
import type { ApiRequest } from '../apiserver/index.ts';
import { contentOf } from '../client/http.ts';
import { equal, isObject, type Json } from '../json/json.ts';
import { printJson } from '../json/text.ts';

/** A uid, a name, an address or a token, wherever it stands in a text. */
const WORD = /[\w-]+([.:][\w-]+)*/g;

class Pairs {
  private readonly reals = new Map<Json, Json>();
  private readonly fakes = new Map<Json, Json>();

  /** Pairs two values unless either has a partner. */
  offer(fake: Json, real: Json): void {
    if (!this.reals.has(fake) && !this.fakes.has(real)) this.set(fake, real);
  }

  set(fake: Json, real: Json): void {
    this.reals.set(fake, real);
    this.fakes.set(real, fake);
  }

  readonly real = (fake: Json) => this.reals.get(fake);
  readonly fake = (real: Json) => this.fakes.get(real);
}

/** Changes every scalar and every key. The value of a JSON Patch operation goes by the field that it is aimed at. */
export function mapped(value: Json, change: (scalar: Json, key: string) => Json, key = ''): Json {
  if (Array.isArray(value)) return value.map((item) => mapped(item, change, key));
  if (!isObject(value)) return change(value, key);
  const aim = value.op && typeof value.path === 'string' ? value.path.split('/').at(-1) : undefined;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, field]) =>
      field === undefined ? [] : [[change(name, '') as string, mapped(field, change, name === 'value' ? aim : name)]],
    ),
  );
}

export class Translation {
  /** Unique enough to be recognised anywhere. */
  readonly words = new Pairs();
  /** Numbers and times, which are recognised only by their field's name. */
  private readonly fields = new Map<string, Pairs>();
  /** A list's version may be any later than its items', so it is not held to a partner. */
  readonly listVersions = new Pairs();
  /** How far each saved object's generation is ahead of its new copy's, by the fake's uid. */
  readonly generationLeads = new Map<Json | undefined, number>();
  private readonly namespaces: ReadonlyMap<string, string>;
  private readonly scratch: string;

  /** Each of the scenario's namespaces has a scratch one, so that no real one is touched. The first is the main one. */
  constructor(scratch: string, namespaces: readonly string[]) {
    this.scratch = scratch;
    this.namespaces = new Map(namespaces.map((name, index) => [name, index ? `${scratch}-${index}` : scratch]));
  }

  field(name: string): Pairs {
    const pairs = this.fields.get(name) ?? new Pairs();
    this.fields.set(name, pairs);
    return pairs;
  }

  namespace(name: string): string {
    return this.namespaces.get(name) ?? name;
  }

  name(fake: string, isNamespace: boolean): string {
    return this.realScalar(fake, isNamespace ? 'namespace' : '') as string;
  }

  isScratch(namespace: string): boolean {
    return [...this.namespaces.values()].includes(namespace);
  }

  /** A version that the fake never gave must not happen to be one that the cluster did. */
  private version(fake: Json): Json {
    const versions = this.field('resourceVersion');
    const known = versions.real(fake) ?? this.listVersions.real(fake);
    if (known !== undefined) return known;
    let unused = fake;
    for (let next = versions.fake(unused); next !== undefined; next = versions.fake(unused)) unused = next;
    return unused;
  }

  private readonly realScalar = (fake: Json, key: string): Json => {
    if (key === 'resourceVersion') return this.version(fake);
    if (key === 'namespace' && typeof fake === 'string') return this.namespace(fake);
    const partner = this.fields.get(key)?.real(fake);
    if (partner !== undefined || typeof fake !== 'string') return partner ?? fake;
    return fake.replace(WORD, (word) => (this.words.real(word) as string | undefined) ?? word);
  };

  /** A text of the cluster's, in the scenario's terms. */
  fakeText(real: string): string {
    const names = [...this.namespaces.keys()];
    return real
      .replace(WORD, (word) => (this.words.fake(word) as string | undefined) ?? word)
      .replace(new RegExp(`${this.scratch}(?:-(\\d+))?`, 'g'), (all, index = '0') => names[Number(index)] ?? all);
  }

  realBody(body: Json, isNamespace: boolean): Json {
    const real = mapped(body, this.realScalar);
    if (isNamespace && isObject(real) && isObject(real.metadata) && typeof real.metadata.name === 'string')
      real.metadata.name = this.namespace(real.metadata.name);
    return real;
  }

  realPath(path: string): string {
    const [route = '', query] = path.split(/\?(.*)/s);
    const segments = route.split('/').filter(Boolean).map(decodeURIComponent);
    const root = segments[0] === 'api' ? 2 : 3;
    const scope = segments[root] === 'watch' ? root + 1 : root;
    const real = segments.map((segment, index) =>
      this.realScalar(segment, index === scope + 1 && segments[scope] === 'namespaces' ? 'namespace' : ''),
    );
    const parameters = [...new URLSearchParams(query)].map(([key, value]) => [
      key,
      (this.realScalar(value, key) as string).replace(/(?<=\bmetadata\.namespace[!=]?=)[\w-]+/g, (name) =>
        this.namespace(name),
      ),
    ]);
    const search = query ? `?${new URLSearchParams(parameters).toString()}` : '';
    return `/${(real as string[]).map(encodeURIComponent).join('/')}${search}`;
  }

  realRequest(request: ApiRequest, isNamespace: boolean): ApiRequest {
    const content = contentOf(request);
    const real = content === undefined ? undefined : this.realBody(content, isNamespace);
    // A body with nothing to translate goes as it was written, duplicate keys and all.
    return {
      ...request,
      path: this.realPath(request.path),
      ...(!equal(real, content) && { body: printJson(real) }),
    };
  }
}
