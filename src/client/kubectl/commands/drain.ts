// kubectl cordon, uncordon and drain. kubectl evicts all of a node's pods at once; here they take turns.
import type { core } from '../../../apiserver/generated/types.ts';
import { quote } from '../../../go/print.ts';
import { groupBy } from '../../../json/group-by.ts';
import { objectIn } from '../../../json/loose.ts';
import { isSuccess } from '../../http.ts';
import type { ClientRequest } from '../../request.ts';
import { Failure, joined, messageOf, usageFailure } from '../base/failure.ts';
import { DRY_RUN_FLAG, SELECTOR_FLAG, SWITCH, VALUE } from '../base/flags.ts';
import { type Answer, PROBE, type Work } from '../base/needs.ts';
import { findAll, foundAs } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { type Found, getting, listed, PAGE_SIZE, pathTo, subjectIn } from '../base/subject.ts';
import { showsGone } from '../base/watching.ts';
import { dryRunNote, printWritten } from '../print/objects.ts';

const FLAGS = { ...SELECTOR_FLAG, ...DRY_RUN_FLAG };

function* nodesOf(session: Session, command: string): Work<Found[]> {
  const { operands } = session.flags;
  if (operands.length === 0 && !session.flags.has('selector'))
    throw usageFailure(command, `USAGE: ${command} NODE [flags]`);
  return yield* findAll(session, { words: operands[0]?.includes('/') ? operands : ['nodes', ...operands] });
}

function* setUnschedulable(session: Session, node: Found, action: 'cordon' | 'uncordon'): Work {
  const wanted = action === 'cordon';
  if (node.object.kind !== 'Node') return printWritten(session, node.object, 'skipped');
  if (!!objectIn(node.object.spec).unschedulable === wanted)
    return printWritten(session, node.object, `already ${action}ed`);
  if (session.dryRun !== 'client') {
    const body = { spec: { unschedulable: wanted || null } };
    const answer = yield* session.send({
      verb: 'patch',
      type: 'strategic',
      path: pathTo(node),
      query: session.writeQuery(),
      body,
    });
    if (!isSuccess(answer.status))
      throw new Failure(`unable to ${action} node ${quote(node.name)}: ${messageOf(answer)}`, answer);
  }
  printWritten(session, node.object, `${action}ed`);
}

export const cordoning = (action: 'cordon' | 'uncordon'): Subcommand => ({
  flags: FLAGS,
  *run(session) {
    for (const node of yield* nodesOf(session, action)) yield* setUnschedulable(session, node, action);
  },
});

interface Verdict {
  readonly pod: Found;
  readonly goes: boolean;
  readonly warning?: string;
  readonly obstacle?: string;
}

function* judge(session: Session, pod: Found): Work<Verdict> {
  const { flags } = session;
  const { metadata, spec, status } = pod.object as core.Pod;
  const controller = metadata.ownerReferences?.find((owner) => owner.controller);
  const hasFinished = status.phase === 'Succeeded' || status.phase === 'Failed';
  const refuse = (obstacle: string) => ({ pod, goes: false, obstacle });
  if (controller?.kind === 'DaemonSet' && !hasFinished) {
    const answer = yield* session.send(getting(subjectIn(session, 'daemonsets', controller.name, pod.namespace)));
    if (isSuccess(answer.status)) {
      if (!flags.isOn('ignore-daemonsets')) return refuse('DaemonSet-managed Pods (use --ignore-daemonsets to ignore)');
      return { pod, goes: false, warning: 'ignoring DaemonSet-managed Pods' };
    }
    if (answer.status !== 404 || !flags.isOn('force')) return refuse(messageOf(answer));
  }
  if (metadata.annotations?.['kubernetes.io/config.mirror'] !== undefined) return { pod, goes: false };
  if (hasFinished) return { pod, goes: true };
  if (spec.volumes?.some(({ emptyDir }) => emptyDir) && !flags.isOn('delete-emptydir-data'))
    return refuse('Pods with local storage (use --delete-emptydir-data to override)');
  if (controller) return { pod, goes: true };
  if (!flags.isOn('force')) return refuse('cannot delete Pods that declare no controller (use --force to override)');
  return { pod, goes: true, warning: 'deleting Pods that declare no controller' };
}

function* verdictsOn(session: Session, node: Found): Work<Verdict[]> {
  const pods = subjectIn(session, 'pods', '', '');
  const query = {
    fieldSelector: `spec.nodeName=${node.name}`,
    labelSelector: session.flags.text('pod-selector'),
    limit: PAGE_SIZE,
  };
  const verdicts: Verdict[] = [];
  for (const object of yield* listed(session, pods, query)) verdicts.push(yield* judge(session, foundAs(pods, object)));
  return verdicts;
}

/** Each reason, with the pods that it holds for. */
function reasons(verdicts: readonly Verdict[], kind: 'warning' | 'obstacle'): string[] {
  const groups = groupBy(
    verdicts.filter((verdict) => verdict[kind]),
    (verdict) => verdict[kind],
  );
  return [...groups].map(
    ([reason, group]) => `${reason}: ${group.map(({ pod }) => `${pod.namespace}/${pod.name}`).join(', ')}`,
  );
}

function removalOf(session: Session, pod: Found): ClientRequest {
  const grace = session.flags.integer('grace-period') ?? -1;
  const deleteOptions = { gracePeriodSeconds: grace < 0 ? undefined : grace, dryRun: session.dryRun && ['All'] };
  if (session.flags.isOn('disable-eviction'))
    return { verb: 'delete', path: pathTo(pod), body: { kind: 'DeleteOptions', apiVersion: 'v1', ...deleteOptions } };
  const metadata = { name: pod.name, namespace: pod.namespace };
  return {
    verb: 'create',
    path: pathTo(pod, 'eviction'),
    body: { kind: 'Eviction', apiVersion: 'policy/v1', metadata, deleteOptions },
  };
}

const timeoutOf = ({ flags }: Session) => flags.duration('timeout') || undefined;
const outOfTime = ({ flags }: Session) => `global timeout reached: ${flags.text('timeout')}`;

/** A 429 means that a disruption budget stands in the way for now. */
function* tryToRemove(session: Session, pod: Found, announce: () => void): Work<Answer> {
  announce();
  const answer = yield* session.send(removalOf(session, pod));
  const context = `error when evicting pods/${quote(pod.name)} -n ${quote(pod.namespace)}`;
  if (answer.status === 429) session.complain(`${context} (will retry after 5s): ${messageOf(answer)}`);
  else if (answer.status !== 404 && !isSuccess(answer.status))
    throw new Failure(`${context}: ${messageOf(answer)}`, answer);
  return answer;
}

function* removePods(session: Session, pods: readonly Found[]): Work {
  const evicts = !session.flags.isOn('disable-eviction');
  const announce = ({ namespace, name }: Found) => {
    if (evicts || session.dryRun === 'client') session.say(`evicting pod ${namespace}/${name}${dryRunNote(session)}`);
  };
  if (session.dryRun === 'client') return pods.forEach(announce);
  const [leaving, refused]: [Found[], [Found, Answer][]] = [[], []];
  function* remove(pod: Found): Work {
    const answer = yield* tryToRemove(session, pod, () => announce(pod));
    if (answer.status === 429) refused.push([pod, answer]);
    else if (answer.status !== 404 && !session.dryRun) leaving.push(pod);
  }
  function* seeOff(pod: Found): Work {
    const isGone = (answer: Answer) => showsGone(answer, pod.object.metadata.uid);
    while (!isGone(yield* session.send(getting(pod), PROBE))) {
      if (!(yield* session.poll(getting(pod), isGone, timeoutOf(session))))
        throw new Failure(
          `error when waiting for pod ${quote(pod.name)} in namespace ${quote(pod.namespace)} to terminate: ${outOfTime(session)}`,
        );
    }
    session.say(`pod/${pod.name} ${evicts ? 'evicted' : 'deleted'}`);
  }
  for (const pod of pods) yield* remove(pod);
  for (const [pod, answer] of refused) {
    if (yield* session.poll(removalOf(session, pod), ({ status }) => status !== 429, timeoutOf(session)))
      yield* remove(pod);
    else {
      announce(pod);
      throw new Failure(
        `error when evicting pods/${quote(pod.name)} -n ${quote(pod.namespace)}: ${outOfTime(session)}`,
        answer,
      );
    }
  }
  for (const pod of leaving) yield* seeOff(pod);
}

/** Gives what kept the node from being drained. */
function* drainNode(session: Session, node: Found): Work<Failure[]> {
  const verdicts = yield* verdictsOn(session, node);
  const obstacles = reasons(verdicts, 'obstacle').map((reason) => new Failure(`cannot delete ${reason}`));
  if (obstacles.length > 0) return obstacles;
  const warnings = reasons(verdicts, 'warning');
  if (warnings.length > 0) session.warn(warnings.join('; '));
  const going = (all: Verdict[]) => all.filter(({ goes }) => goes).map(({ pod }) => pod);
  try {
    yield* removePods(session, going(verdicts));
    return [];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const pending = going(yield* verdictsOn(session, node)).map(({ name }) => `\npod/${name}`);
    session.complain(
      `There are pending pods in node ${quote(node.name)} when an error occurred: ${error.message}${pending.join('')}`,
    );
    return [error];
  }
}

export const drain: Subcommand = {
  flags: {
    ...FLAGS,
    force: SWITCH,
    timeout: VALUE,
    'delete-emptydir-data': SWITCH,
    'disable-eviction': SWITCH,
    'grace-period': VALUE,
    'ignore-daemonsets': SWITCH,
    'pod-selector': VALUE,
  },
  *run(session) {
    const nodes = yield* nodesOf(session, 'drain');
    if (session.failures.length > 0) return;
    for (const node of nodes) yield* setUnschedulable(session, node, 'cordon');
    const pending = new Map<string, Failure[]>();
    for (const node of nodes) {
      const failures = yield* drainNode(session, node);
      if (failures.length === 0) printWritten(session, node.object, 'drained');
      else {
        session.complain(
          `error: unable to drain node ${quote(node.name)} due to error: ${joined(failures)}, continuing command...`,
        );
        pending.set(node.name, failures);
      }
    }
    if (pending.size === 0) return;
    const failures = [...pending.values()].flat();
    session.complain(['There are pending nodes to be drained:', ...pending.keys()].join('\n '));
    throw new Unprefixed(failures.map(({ message }) => message).join('\n'), failures[0]?.answer);
  },
};

class Unprefixed extends Failure {
  override get alone(): string {
    return this.message;
  }
}
