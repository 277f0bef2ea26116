// A run, a challenge, a trial and a solution are each a scenario with some keys changed.
// The change is made in the YAML, so that the result reads as its author wrote it, comments included.
import { type Document, isMap, isNode, isScalar, type Pair, visit, type YAMLMap } from 'yaml';
import { ScenarioError } from '../../text/error.ts';
import { parseScenario } from '../format/parse.ts';
import { Place } from '../format/place.ts';
import type { Scenario } from '../format/scenario.ts';
import { keyText, parseDocuments } from '../format/source.ts';

/** In the order in which a scenario has them. */
export const VARIANT_KEYS = ['server', 'given', 'clients', 'webhooks', 'faults', 'checks', 'leaks', 'rounds', 'order'];

/** These change entry by entry. The other keys are replaced whole. */
const MERGED_KEYS = ['server', 'clients'];

const nameOf = ({ key }: Pair) => keyText(key);
const entryOf = (map: unknown, name: string) =>
  isMap(map) ? map.items.find((pair) => nameOf(pair) === name) : undefined;

/** Without aliases, a part can move or go and leave nothing dangling. */
function spellOut(document: Document): void {
  visit(document, { Alias: (_, alias) => alias.resolve(document)?.clone() as YAMLMap });
  visit(document, {
    Value(_, node) {
      delete node.anchor;
    },
  });
  visit(document, {
    Map(_, map) {
      for (let merge; (merge = entryOf(map, '<<'));) {
        map.items.splice(map.items.indexOf(merge), 1);
        for (const from of isMap(merge.value) ? [merge.value] : (merge.value as { items: YAMLMap[] }).items) {
          map.items.push(...from.items.filter((pair) => !entryOf(map, nameOf(pair))));
        }
      }
    },
  });
}

function open(source: string) {
  const { documents, main } = parseDocuments(source);
  if (main) spellOut(main);
  return { documents, root: main?.contents as YAMLMap };
}

function change(map: YAMLMap, pair: Pair, place = map.items.length): void {
  const old = entryOf(map, nameOf(pair));
  const isRemoved = !isNode(pair.value) || (isScalar(pair.value) && pair.value.value === null);
  map.items.splice(old ? map.items.indexOf(old) : place, old ? 1 : 0, ...(isRemoved ? [] : [pair]));
}

function changedSource(base: string, changes: unknown): string {
  const { documents, root } = open(base);
  root.delete('lesson');
  for (const [index, key] of VARIANT_KEYS.entries()) {
    const pair = entryOf(changes, key);
    const old = entryOf(root, key)?.value;
    if (!pair) continue;
    if (MERGED_KEYS.includes(key) && isMap(old) && isMap(pair.value)) {
      for (const entry of pair.value.items) change(old, entry);
    } else {
      const next = root.items.findIndex((other) => VARIANT_KEYS.indexOf(nameOf(other)) > index);
      change(root, pair, next < 0 ? undefined : next);
    }
  }
  return documents.map((document) => document.toString({ lineWidth: 0 })).join('');
}

/** Gives the function that makes the variant described at a place in this lesson's text. */
export function variantsOf(source: string): (base: Scenario, place: Place) => Scenario {
  const { root } = open(source);
  return (base, place) => {
    try {
      return parseScenario(changedSource(base.source, root.getIn(place.path, true)));
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      // Where the variant does not have that path, the nearest place above it is named.
      return new Place(source, [...place.path, ...(error.path ?? [])], undefined).fail(error.reason);
    }
  };
}

/** The text of `base` with these keys of another file, which need not be a whole scenario. */
export function withKeysOf(base: string, file: string, keys: readonly string[], clients?: readonly string[]): string {
  const { root } = open(file);
  if (!isMap(root)) return base;
  root.items = root.items.filter((pair) => keys.includes(nameOf(pair)));
  const theirs = entryOf(root, 'clients')?.value;
  if (clients && isMap(theirs)) theirs.items = theirs.items.filter((pair) => clients.includes(nameOf(pair)));
  return changedSource(base, root);
}
