// Fields and indexes: `a.b`, `a[b]`, their optional forms, and `has(a.b)`.
import { noOverload } from './calls.ts';
import { partOf, priced, type Scope, type Term, totalCost } from './term.ts';
import { BOOL, type CelType, INT, isOpen, join, optionalOf, paramOf, showType } from './types.ts';
import { asKey, Failure, hiddenKeys, Optional, typeNameOf, UnsignedInt } from './values.ts';

const isPosition = (key: unknown) => typeof key === 'bigint' || key instanceof UnsignedInt || Number.isInteger(key);

/** `undefined` if the owner has no such part, or no parts at all. */
function find(owner: unknown, key: unknown): unknown {
  if (owner instanceof Map) return owner.get(asKey(key));
  return Array.isArray(owner) && isPosition(key) ? owner[Number(key)] : undefined;
}

function missing(owner: unknown, key: unknown): Failure {
  if (!Array.isArray(owner)) return new Failure(`no such key: ${String(key)}`, `No such key: ${String(key)}`);
  if (isPosition(key)) return new Failure(`index out of bounds: ${String(key)}`);
  return new Failure(`unsupported index type '${typeNameOf(key)}' in list`);
}

const contentOf = (owner: unknown) => (owner instanceof Optional ? owner.value : owner);

/** Once one step is optional, so is each that follows it. */
function step(owner: unknown, key: unknown, mayLack: boolean, written = key): unknown {
  if (mayLack || owner instanceof Optional) return new Optional(find(contentOf(owner), key));
  const part = find(owner, key);
  if (part === undefined) throw missing(owner, written);
  return part;
}

const holderOf = ({ type }: Term) => (type.name === 'optional_type' ? paramOf(type) : type);

function fieldOf(holder: CelType, identifier: string): { key: string; type: CelType } | string {
  if (holder.field) return holder.field(identifier) ?? `undefined field '${identifier}'`;
  if (holder.name === 'map' || isOpen(holder)) return { key: identifier, type: paramOf(holder, 1) };
  if (holder.name.startsWith('kubernetes.')) return `unexpected failed resolution of '${holder.name}'`;
  return `type '${showType(holder)}' does not support field selection`;
}

export function checkSelection(
  scope: Scope,
  owner: Term,
  identifier: string,
  offset: number,
  sign: '.' | '.?' | 'has',
): Term {
  const holder = holderOf(owner);
  const field = fieldOf(holder, identifier);
  if (typeof field === 'string') return scope.complain(offset, field);
  // An identifier such as `a__dash__b` stands for another key only in what was read through a schema.
  const isEscaped = field.key !== identifier;
  const keyIn = (value: unknown) =>
    isEscaped && hiddenKeys.has(contentOf(value) as Map<unknown, unknown>) ? field.key : identifier;

  if (sign === 'has') {
    const isPresent = (value: unknown) => find(contentOf(value), keyIn(value)) !== undefined;
    return { type: BOOL, cost: owner.cost, run: (frame) => isPresent(owner.run(frame)) };
  }
  const isOptional = owner.type.name === 'optional_type';
  const result = isOptional || sign === '.?' ? optionalOf(field.type) : field.type;
  return {
    type: sign === '.' ? partOf(scope, owner.type, result, (from) => from.field?.(identifier)?.type) : result,
    cost: owner.cost + (sign === '.' && (isOptional || isOpen(holder)) ? 0 : 1),
    run: priced(scope, 1, (frame) => {
      const value = owner.run(frame);
      return step(value, keyIn(value), sign === '.?', identifier);
    }),
  };
}

export function checkIndex(scope: Scope, owner: Term, index: Term, offset: number, mayLack: boolean): Term {
  const holder = holderOf(owner);
  const keyType = holder.name === 'list' ? INT : paramOf(holder);
  if (!(isOpen(holder) || holder.name === 'list' || holder.name === 'map') || !join(keyType, index.type)) {
    return noOverload(scope, { name: mayLack ? '_[?_]' : '_[_]', args: [owner, index], isMethod: false, offset });
  }
  const type = paramOf(holder, holder.name === 'map' ? 1 : 0);
  const isOptional = mayLack || owner.type.name === 'optional_type';
  return {
    type: isOptional ? optionalOf(type) : partOf(scope, owner.type, type, (from) => from.params?.at(-1)),
    cost: totalCost([owner, index]) + 1,
    run: priced(scope, 1, (frame) => {
      const value = owner.run(frame);
      const key = index.run(frame);
      return step(value, !scope.isTyped && contentOf(value) instanceof Map ? String(key) : key, mayLack);
    }),
  };
}
