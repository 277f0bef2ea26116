// kubectl logs, of a pod or of one of a workload's pods.
import type { core } from '../../../apiserver/generated/types.ts';
import { formatLabelSelector } from '../../../apiserver/selectors/labels.ts';
import { quote } from '../../../go/print.ts';
import type { Json } from '../../../json/json.ts';
import { objectIn } from '../../../json/loose.ts';
import { Failure, usageFailure } from '../base/failure.ts';
import { SELECTOR_FLAG, SWITCH, VALUE } from '../base/flags.ts';
import type { Work } from '../base/needs.ts';
import { find, foundAs, subjectsOf } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { type Found, listed, pathTo, subjectIn } from '../base/subject.ts';
import { goTypeOf } from '../base/workloads.ts';
import { sayNoneFound } from '../print/objects.ts';

function* podOf(session: Session, found: Found): Work<Found> {
  const { kind, spec } = found.object;
  if (kind === 'Pod') return found;
  const { selector } = objectIn(spec);
  if (!selector)
    throw new Failure(`cannot get the logs from ${goTypeOf(found)}: selector for ${goTypeOf(found)} not implemented`);
  const labelSelector = formatLabelSelector(
    found.resource.group ? objectIn(selector) : { matchLabels: selector as Record<string, string> },
  );
  const pods = subjectIn(session, 'pods', '', found.namespace);
  const all = yield* listed(session, pods, { labelSelector });
  const pod = all.find(({ status }) => objectIn(status).phase === 'Running') ?? all[0];
  if (!pod) throw new Failure(`${found.resource.info.name}/${found.name} has no pods`);
  if (all.length > 1) session.complain(`Found ${all.length} pods, using pod/${pod.metadata.name}`);
  return foundAs(pods, pod);
}

function containerOf(session: Session, { object, name: pod }: Found, asked: string | undefined): string | undefined {
  const { metadata, spec } = object as core.Pod;
  const [main, initial] = [spec.containers, spec.initContainers].map((all) => (all ?? []).map(({ name }) => name));
  const names = [...(main ?? []), ...(initial ?? [])];
  if (asked && !names.includes(asked)) throw new Failure(`container ${asked} is not valid for pod ${pod}`);
  const chosen = asked ?? metadata.annotations?.['kubectl.kubernetes.io/default-container'];
  const listing = names.map((name) => (initial?.includes(name) ? `${name} (init)` : name)).join(', ');
  if (!chosen && names.length > 1) session.complain(`Defaulted container ${quote(names[0] ?? '')} out of: ${listing}`);
  return chosen ?? names[0];
}

function* selected(session: Session, target: string | undefined): Work<Found[]> {
  const words = target === undefined ? ['pods'] : target.includes('/') ? [target] : ['pods', target];
  const [subject] = yield* subjectsOf(session, { words });
  try {
    return subject ? yield* find(session, subject) : [];
  } catch (error) {
    if (!(error instanceof Failure) || error.answer?.status !== 404) throw error;
    throw new Failure(
      `error from server (NotFound): ${error.message} in namespace ${quote(session.namespace)}`,
      error.answer,
    );
  }
}

export const logs: Subcommand = {
  flags: {
    ...SELECTOR_FLAG,
    container: { short: 'c' },
    previous: { ...SWITCH, short: 'p' },
    tail: VALUE,
    timestamps: SWITCH,
  },
  *run(session) {
    const { flags } = session;
    const [target, container = flags.text('container')] = flags.operands;
    if (target === undefined && !flags.has('selector'))
      throw usageFailure(
        'logs',
        "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\nPOD or TYPE/NAME is a required argument for the logs command",
      );
    const all = yield* selected(session, target);
    if (all.length === 0) sayNoneFound(session, true);
    const tail = flags.integer('tail') ?? (flags.has('selector') ? 10 : -1);
    const switched = (name: string) => (flags.isOn(name) ? 'true' : undefined);
    const options = {
      previous: switched('previous'),
      timestamps: switched('timestamps'),
      tailLines: tail < 0 ? undefined : String(tail),
    };
    for (const found of all) {
      const pod = yield* podOf(session, found);
      const query = { ...options, container: containerOf(session, pod, container) };
      const text = yield* session.call<Json>({ verb: 'get', path: pathTo(pod, 'log'), query });
      session.write(typeof text === 'string' ? text : '');
    }
  },
};
