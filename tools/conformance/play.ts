// Sends one case's requests to a server, in a namespace of its own, and returns the normalized answers.
import { randomBytes } from 'node:crypto';
import { isObject, type Json } from '../../src/json/json.ts';
import type { Answer, Case, Step } from './cases.ts';
import { normalizer } from './normalize.ts';
import { settled } from './settled.ts';
import type { Target } from './targets.ts';

const MAX_REPEATS = 100;
const REPEAT_MS = 100;
const SLOW_MS = 1010;

function parse(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Sends one request, with the headers that the recordings were made with. */
export async function ask(target: Target, { method, path, headers, body }: Step): Promise<Answer> {
  const reply = await target.send({
    method,
    path,
    headers: {
      'user-agent': 'conformance',
      accept: 'application/json',
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...Object.fromEntries(Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value])),
    },
    body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
  });
  const isStream = /[?&]watch(=|&|$)/.test(path) && reply.status === 200;
  const warnings = reply.headers.warning?.split(/, (?=299 - ")/);
  return {
    status: reply.status,
    ...(warnings && { warnings }),
    body: isStream ? reply.body.split('\n').filter(Boolean).map(parse) : parse(reply.body),
  };
}

// Not the server's own merge patch: a fault in that must not change the questions as well as the answers.
function merged(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const fields = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value == null) fields.delete(key);
    else fields.set(key, merged(fields.get(key), value));
  }
  return Object.fromEntries(fields);
}

/** Fills in a step's placeholders from the bodies of earlier answers. */
function resolve(step: Step, namespace: string, bodies: Json[]): Step {
  const lookUp = (path: string) => path.split('.').reduce((at, key) => Object(at)[key], bodies as unknown) ?? '';
  const text = (value: string) =>
    value.replaceAll('${ns}', namespace).replace(/\$\{(\d+\.[\w.]+)\}/g, (_, path: string) => {
      const found = lookUp(path);
      return typeof found === 'string' ? found : JSON.stringify(found);
    });

  function fill(value: Json): Json {
    if (typeof value === 'string') return text(value);
    if (Array.isArray(value)) return value.map(fill);
    if (!isObject(value)) return value;
    if (typeof value.$from === 'number') return merged(bodies[value.$from], fill(value.$merge ?? {}));
    const entries = Object.entries(value).filter((entry): entry is [string, Json] => entry[1] !== undefined);
    return Object.fromEntries(entries.map(([key, item]) => [text(key), fill(item)]));
  }

  return {
    method: step.method,
    path: text(step.path),
    headers: Object.fromEntries(Object.entries(step.headers ?? {}).map(([name, value]) => [name, text(value)])),
    body: step.body === undefined ? undefined : fill(step.body),
  };
}

const unusedName = () => `t${randomBytes(6).toString('hex')}`;

/** `name` is that of the case's namespace. */
export async function play(
  target: Target,
  { steps, slow }: Omit<Case, 'name'>,
  name = unusedName(),
): Promise<Answer[]> {
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
  await ask(target, { method: 'POST', path: '/api/v1/namespaces', body: namespace });

  const normalize = normalizer(name, slow);
  const bodies: Json[] = [];
  const answers: Answer[] = [];
  for (const step of steps) {
    if (slow) await target.pause(SLOW_MS);
    if (step.after) await target.pause(step.after);
    if (step.settle) {
      bodies.push(null);
      answers.push(normalize({ status: 200, body: await settled(target, name) }));
      continue;
    }
    const request = resolve(step, name, bodies);
    let answer = await ask(target, request);
    for (let tries = 0; step.until && answer.status !== step.until && tries < MAX_REPEATS; tries++) {
      await target.pause(REPEAT_MS);
      answer = await ask(target, request);
    }
    bodies.push(answer.body ?? null);
    answers.push(step.statusOnly ? { status: answer.status } : normalize(answer));
  }
  return answers;
}
