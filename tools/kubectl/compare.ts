// Plays a transcript's answers to kuberace's kubectl, and says where it sends or prints something else than the real one.
import type { KubeObject, WatchEvent } from '../../src/apiserver/index.ts';
import { kindSchema } from '../../src/apiserver/schema/built-in.ts';
import { decode } from '../../src/apiserver/schema/decode.ts';
import { marshalSorted } from '../../src/client/kubectl/base/marshal.ts';
import type { Answer, Input, Need } from '../../src/client/kubectl/base/needs.ts';
import { type Command, given, progressOf, textOf } from '../../src/client/kubectl/command.ts';
import { splitWords } from '../../src/client/kubectl/words.ts';
import { type ClientRequest, toHttp } from '../../src/client/request.ts';
import { parseFieldPath, withField } from '../../src/json/field-path.ts';
import type { Json } from '../../src/json/json.ts';
import { objectIn, textIn } from '../../src/json/loose.ts';
import type { Traffic, Transcript, Typed } from './transcript.ts';

/** What someone who makes the step's changes in an editor saves. */
export const edited = (object: Json, { set = {} }: Typed) =>
  Object.entries(set).reduce(
    (result, [path, value]) => withField(result, parseFieldPath(path), value ?? undefined) ?? null,
    object,
  );

/** Leaves out what real kubectl chooses at random: a watch's timeout, and the order of a field selector. */
function steadyPath(path: string): string {
  const { pathname, searchParams: query } = new URL(path, 'http://server');
  query.delete('timeoutSeconds');
  if (query.has('fieldSelector'))
    query.set('fieldSelector', query.get('fieldSelector')?.split(',').sort().join() ?? '');
  return `${pathname}?${query.toString()}`;
}

/** Leaves out the time, random names, temporary files, Go's logging, and the order of a Go map in drain's messages. */
const steadyText = (text: string) =>
  text
    .replace(/^(A copy of your changes|The edits you made|You can run `kubectl replace|[IWE]\d{4} ).*\n/gm, '')
    .replace(/(no original object found).*/, '$1')
    .replace(/(restartedAt":)"[^"]*"/g, '$1')
    .replace(/(app-b-)\w{5}/g, '$1')
    .replace(/^( +(?:Normal|Warning) +\w+ +)\d+s +/gm, '$1')
    .replace(/^( +(?:Type +Reason +Age|---- +------ +----)) +/gm, '$1 ')
    .replace(/^Warning: (.*Pods.*)$/gm, (_, all: string) => all.split('; ').sort().join('; '))
    .replace(/\[(cannot delete .*)\]/, (_, all: string) =>
      all
        .split(/, (?=cannot)/)
        .sort()
        .join(),
    )
    .replace(/(^cannot delete .*\n)+/m, (all) => all.split('\n').sort().join('\n'));

function requestText(traffic: Omit<Traffic, 'status'>, isProtobuf: boolean | undefined): string {
  const { method, path, contentType, wantsTable, impersonates, sent } = traffic;
  const { apiVersion, kind } = objectIn(sent);
  const schema = isProtobuf ? kindSchema(textIn(apiVersion), textIn(kind)) : undefined;
  const body = sent === undefined ? '' : marshalSorted(schema ? decode(schema, sent) : sent);
  return steadyText(
    [method, steadyPath(path), contentType, wantsTable && 'as a table', impersonates, body].filter(Boolean).join(' '),
  );
}

function asTraffic(request: ClientRequest): Omit<Traffic, 'status'> {
  const { method, path, headers = {}, body } = toHttp(request);
  return {
    method,
    path,
    contentType: method === 'PATCH' ? headers['content-type'] : undefined,
    wantsTable: headers.accept?.includes('as=Table'),
    impersonates: headers['impersonate-user'],
    sent: body && (JSON.parse(body) as Json),
  };
}

const answerOf = ({ status, answer = null, warnings }: Traffic): Answer => ({ status, body: answer, warnings });

const isWatch = ({ path }: Traffic) => path.includes('watch=true');

class Difference extends Error {}

class Player {
  private readonly transcript: Transcript;
  private readonly left: Traffic[];
  private events: WatchEvent[] = [];

  constructor(transcript: Transcript) {
    this.transcript = transcript;
    this.left = [...transcript.traffic];
  }

  /** Real kubectl opens a watch even when the list before it was enough, unless it exits first. */
  get unsent(): Traffic[] {
    return this.left.filter((traffic) => !isWatch(traffic));
  }

  private answer(request: ClientRequest): Answer {
    const sent = asTraffic(request);
    const matches = (traffic: Traffic) =>
      requestText(traffic, traffic.isProtobuf) === requestText(sent, traffic.isProtobuf);
    // Watches start in the background, and describe reads a kind's events and its parts in an order of its own.
    const isLoose = request.verb === 'watch' || /^(describe|drain)/.test(this.transcript.kubectl);
    const real = (isLoose ? this.left : this.unsent.slice(0, 1)).find(matches);
    if (!real) {
      const [next] = this.unsent;
      throw new Difference(
        `sends ${requestText(sent, next?.isProtobuf)}\nnot   ${next ? requestText(next, next.isProtobuf) : 'nothing'}`,
      );
    }
    this.left.splice(this.left.indexOf(real), 1);
    if (!isWatch(real)) return answerOf(real);
    this.events = [...((real.answer ?? []) as unknown as WatchEvent[])];
    return { status: real.status, body: null };
  }

  /** Drops the tries that got no further. */
  private poll({ request, willDo }: Need & { kind: 'poll' }): Input {
    const { path } = toHttp(request);
    for (const real of this.left.filter((traffic) => traffic.path === path)) {
      if (willDo(answerOf(real))) return 'ready';
      this.left.splice(this.left.indexOf(real), 1);
    }
    return 'timeout';
  }

  meet(need: Need): Input {
    switch (need.kind) {
      case 'answer':
        return this.answer(need.request);
      case 'event':
        return this.events.shift() ?? 'timeout';
      case 'poll':
        return this.poll(need);
      case 'pause':
        return 'timeout';
      case 'edit':
        return edited(need.object, this.transcript);
      case 'clock':
        return this.transcript.now;
    }
  }
}

/** Nothing if they agree. */
export function differenceFrom(transcript: Transcript, definitions: readonly KubeObject[]): string | undefined {
  const { kubectl, body: stdin, namespace } = transcript;
  const player = new Player(transcript);
  let command: Command = { words: splitWords(kubectl), stdin, namespace, definitions, inputs: [] };
  let { next, printed } = progressOf(command);
  try {
    while (next.kind !== 'exit') ({ next, printed } = progressOf((command = given(command, player.meet(next)))));
  } catch (error) {
    if (error instanceof Difference) return error.message;
    throw error;
  }
  const [unsent] = player.unsent;
  if (unsent) return `does not send ${requestText(unsent, unsent.isProtobuf)}`;
  for (const stream of ['stderr', 'stdout'] as const) {
    const [ours, real] = [steadyText(textOf(printed, stream)), steadyText(transcript[stream])];
    if (ours !== real) return `prints on ${stream}\n${ours}\nnot\n${real}`;
  }
  return [next.code, -1].includes(transcript.exitCode)
    ? undefined
    : `exits with ${next.code}, not ${transcript.exitCode}`;
}

/** The CustomResourceDefinitions that some answer shows. */
export const definitionsIn = (transcripts: readonly Transcript[]) =>
  transcripts
    .flatMap(({ traffic }) => traffic.map(({ answer }) => objectIn(answer)))
    .filter(({ kind }) => kind === 'CustomResourceDefinition') as KubeObject[];
