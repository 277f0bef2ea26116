// Reads type information out of a Go executable (64-bit little-endian ELF, Go 1.24 or later).
// Struct tags and pointer-ness decide which zero values survive a round trip, and only the binary has both.
import { readFileSync } from 'node:fs';

export interface GoType {
  /** As Go prints it: `v1.PodSpec`, `[]string`. */
  readonly printed: string;
  readonly kind: string;
  readonly isNamed: boolean;
  /** The import path, for a named struct. */
  packagePath(): string;
  /** What a pointer, slice or map holds. */
  element(): GoType;
  fields(): GoField[];
}

export interface GoField {
  readonly name: string;
  readonly tags: Record<string, string | undefined>;
  readonly type: GoType;
}

const KINDS: Record<number, string> = {
  1: 'bool',
  2: 'int64',
  5: 'int32',
  6: 'int64',
  8: 'uint8',
  14: 'float64',
  21: 'map',
  22: 'pointer',
  23: 'slice',
  24: 'string',
  25: 'struct',
};

// Offsets into the runtime's type descriptor.
const [FLAGS, KIND, NAME, ELEMENT, MAP_VALUE, FIELDS, FIELD_COUNT, PACKAGE] = [20, 23, 40, 48, 56, 56, 64, 80];
const [HAS_EXTRA_STAR, IS_NAMED] = [2, 4];
const FIELD_SIZE = 24;
const RELOCATION_SIZE = 24;

/** Every named struct type in the executable, by `import/path.Name`. */
export function readStructs(file: string): Map<string, GoType> {
  const image = readFileSync(file);
  const section = sectionsOf(image);
  const types = section('.data.rel.ro');
  const word = (at: number) => Number(image.readBigUInt64LE(at));
  const toOffset = (address: number) => address - types.address + types.offset;
  const pointer = (at: number) => toOffset(word(at));

  const relocations = section('.rela');
  for (let at = relocations.offset; at < relocations.offset + relocations.size; at += RELOCATION_SIZE) {
    const target = pointer(at);
    if (target < types.offset + types.size) image.copy(image, target, at + 16, at + 24);
  }

  function counted(at: number): { text: string; end: number } {
    const first = image.readUInt8(at);
    const [length, start] = first < 128 ? [first, at + 1] : [first - 128 + image.readUInt8(at + 1) * 128, at + 2];
    return { text: image.toString('utf8', start, start + length), end: start + length };
  }
  const nameAt = (at: number) => counted(types.offset + image.readInt32LE(at) + 1).text;

  function fieldAt(at: number): GoField {
    const name = counted(pointer(at) + 1);
    const tag = image.readUInt8(pointer(at)) & 2 ? counted(name.end).text : '';
    const tags = Object.fromEntries([...tag.matchAll(/(\w+):"([^"]*)"/g)].map(([, key = '', value]) => [key, value]));
    return { name: name.text, tags, type: typeAt(pointer(at + 8)) };
  }

  function typeAt(at: number): GoType {
    const flags = image.readUInt8(at + FLAGS);
    const kind = KINDS[image.readUInt8(at + KIND) & 31] ?? 'other';
    return {
      printed: nameAt(at + NAME).slice(flags & HAS_EXTRA_STAR ? 1 : 0),
      kind,
      isNamed: (flags & IS_NAMED) !== 0,
      packagePath: () => nameAt(at + PACKAGE),
      element: () => typeAt(pointer(at + (kind === 'map' ? MAP_VALUE : ELEMENT))),
      fields: () =>
        Array.from({ length: word(at + FIELD_COUNT) }, (_, i) => fieldAt(pointer(at + FIELDS) + i * FIELD_SIZE)),
    };
  }

  const structs = new Map<string, GoType>();
  const links = section('.data.rel.ro.typelink');
  for (let at = links.offset; at < links.offset + links.size; at += 4) {
    const linked = typeAt(types.offset + image.readInt32LE(at));
    const type = linked.kind === 'pointer' ? linked.element() : linked;
    if (type.kind === 'struct' && type.isNamed)
      structs.set(`${type.packagePath()}.${type.printed.split('.')[1]}`, type);
  }
  return structs;
}

function sectionsOf(image: Buffer) {
  const word = (at: number) => Number(image.readBigUInt64LE(at));
  const header = (index: number) => word(0x28) + index * image.readUInt16LE(0x3a);
  const names = word(header(image.readUInt16LE(0x3e)) + 24);
  return (name: string) => {
    for (let index = 0; index < image.readUInt16LE(0x3c); index++) {
      const at = header(index);
      const start = names + image.readUInt32LE(at);
      if (image.toString('utf8', start, image.indexOf(0, start)) !== name) continue;
      return { address: word(at + 16), offset: word(at + 24), size: word(at + 32) };
    }
    throw new Error(`The executable has no ${name} section. Is it a position-independent Linux build?`);
  };
}
