// The static types of CEL expressions.

export interface CelType {
  /** `int`, `list`, an object's own name, or one capital letter for a type parameter. */
  readonly name: string;
  readonly params?: readonly CelType[];
  /** For an object: the key and the type behind an identifier. */
  field?(identifier: string): { key: string; type: CelType } | undefined;
  /** The most bytes, items or entries that a value can have, where that is known. */
  readonly size?: number;
  /** The part of the schema that the value's size is read from, if the value was reached by a path. */
  readonly origin?: CelType;
}

export const DYN: CelType = { name: 'dyn' };
export const BOOL: CelType = { name: 'bool' };
export const INT: CelType = { name: 'int' };
export const STRING: CelType = { name: 'string' };
/** Of an expression that has been complained about. It fits anywhere, so that one mistake makes one complaint. */
export const BROKEN: CelType = { name: '!error!' };

export const listOf = (item: CelType, size?: number): CelType => ({ name: 'list', params: [item], size });
export const mapOf = (key: CelType, value: CelType, size?: number): CelType => ({
  name: 'map',
  params: [key, value],
  size,
});
export const optionalOf = (value: CelType): CelType => ({ name: 'optional_type', params: [value] });

export const paramOf = (type: CelType, index = 0) => type.params?.[index] ?? DYN;
const isParameter = ({ name }: CelType) => /^[A-Z]$/.test(name);
export const isOpen = (type: CelType) => type.name === 'dyn' || type === BROKEN || isParameter(type);

const FIXED_SIZE = ['bool', 'int', 'uint', 'double', 'duration', 'timestamp'];
const NEVER_NULL = ['bool', 'int', 'uint', 'double', 'string', 'bytes', 'list', 'map', 'type'];

export const UNBOUNDED = 2 ** 64;

export function sizeOf(type: CelType): number {
  const { name } = type.name === 'optional_type' ? paramOf(type) : type;
  return type.size ?? (FIXED_SIZE.includes(name) ? 1 : UNBOUNDED);
}

export function showType(type: CelType): string {
  if (isParameter(type)) return 'dyn';
  return type.params ? `${type.name}(${type.params.map(showType).join(', ')})` : type.name;
}

/** The type that two values have in common, if they may be mixed. */
export function join(a: CelType, b: CelType): CelType | undefined {
  if (isParameter(a) || isParameter(b)) return isParameter(a) ? b : a;
  if (isOpen(a) || isOpen(b)) return { ...DYN, size: Math.max(sizeOf(a), sizeOf(b)) };
  if (a.name === 'null' || b.name === 'null')
    return [a, b].some(({ name }) => NEVER_NULL.includes(name)) ? undefined : a;
  if (a.name !== b.name) return undefined;
  const params = a.params?.map((param, index) => join(param, paramOf(b, index)));
  if (params?.includes(undefined)) return undefined;
  return { ...a, origin: undefined, params: params as CelType[] | undefined, size: Math.max(sizeOf(a), sizeOf(b)) };
}

/** Whether an argument fits a declared type. It notes in `bound` what each type parameter stands for. */
export function fits(declared: CelType, actual: CelType, bound: Map<string, CelType>): boolean {
  if (isParameter(declared)) {
    const common = join(bound.get(declared.name) ?? declared, actual);
    if (common) bound.set(declared.name, common);
    return common !== undefined;
  }
  if (declared.name === 'dyn' || isOpen(actual)) return true;
  if (declared.name !== actual.name) return false;
  return declared.params?.every((param, index) => fits(param, paramOf(actual, index), bound)) ?? true;
}

/** Fills in type parameters. A function's result has no known size unless its estimate gives one. */
export function substitute(type: CelType, bound: ReadonlyMap<string, CelType>): CelType {
  if (!isParameter(type)) return { ...type, params: type.params?.map((param) => substitute(param, bound)) };
  return { ...(bound.get(type.name) ?? DYN), size: undefined, origin: undefined };
}

/** Reads a list of types such as `map<K, V>, string`. */
export function parseTypes(text: string): CelType[] {
  return [...text.matchAll(/([\w.]+)(?:<((?:[^<>]|<[^<>]*>)*)>)?/g)].map(([, name = '', params]) => ({
    name: name === 'optional' ? 'optional_type' : name,
    params: params ? parseTypes(params) : undefined,
  }));
}
