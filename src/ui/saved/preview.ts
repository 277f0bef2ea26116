// A few lines that tell one saved scenario from another. The text may have mistakes, and nothing in it is run.
import { isObject, type Json } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { readSource } from '../../scenario/index.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { listed, shorten } from '../../text/wording.ts';
import { itemsOf, textOf, valueAt } from '../editor/paths.ts';

interface Preview {
  readonly isReadable: boolean;
  readonly description: string;
  readonly lines: readonly string[];
}

const MOST_LINES = 6;
const LINE_LENGTH = 160;

const nameOf = (manifest: Json) =>
  `${textOf(valueAt(manifest, ['kind']))} ${textOf(valueAt(manifest, ['metadata', 'name']))}`.trim();

/** A step's first key says what it does. */
function wordsOf(step: Json): string {
  const { steps, ...rest } = objectIn(step);
  const [action = '', value] = Object.entries(rest)[0] ?? [];
  if (steps) return `${action} (${itemsOf(steps).map(wordsOf).join(', ')})`;
  return isObject(value) ? action : `${action} ${textOf(value)}`;
}

export function previewOf(text: string): Preview {
  const read = orMistake(() => readSource(text));
  if (read instanceof ScenarioError) {
    return { isReadable: false, description: 'Its YAML has a mistake.', lines: text.split('\n', MOST_LINES) };
  }
  const { description, given, clients } = objectIn(read.scenario);
  const objects = [...itemsOf(given), ...read.manifests].filter(isObject).map(nameOf);
  const clientLines = Object.entries(objectIn(clients)).map(([name, client]) => {
    const steps = itemsOf(isObject(client) ? client.steps : client);
    return `${name}: ${steps.map(wordsOf).join(', ') || 'no steps'}`;
  });
  const lines = [listed(objects) || 'No starting objects', ...clientLines];
  return {
    isReadable: true,
    description: shorten(textOf(description), 2 * LINE_LENGTH),
    lines: lines.slice(0, MOST_LINES).map((line) => shorten(line, LINE_LENGTH)),
  };
}
