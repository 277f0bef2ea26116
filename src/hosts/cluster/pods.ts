// What a test says that its pods print and use.
import type { core, meta } from '../../apiserver/generated/types.ts';
import { getObject, listStored, matchesLabels, requirementsOf } from '../../apiserver/index.ts';
import { parseUsage, USAGE_ANNOTATION } from '../../apiserver/kinds/pod-spec/usage.ts';
import { containerNamed, findStart, splitLines } from '../../apiserver/kinds/workloads/pod/log.ts';
import { resolveTarget } from '../../client/target.ts';
import { objectIn } from '../../json/loose.ts';
import type { Cluster } from '../types.ts';
import { clientOf } from './client.ts';
import type { Host } from './host.ts';
import { ANYTHING, BOOLEAN, checkOptions, checkValue, OptionError, TEXT } from './options.ts';

/** A target is a pod, or anything that selects pods, such as `deploy/web`. */
function podsOf({ engine: { cluster } }: Host, target: string, namespace?: string): core.Pod[] {
  checkValue('A target', target, TEXT);
  const { ref, label } = resolveTarget(cluster, target, namespace);
  const object = ref && getObject(cluster, ref);
  if (!ref || !object) throw new Error(`There is no ${label}. Name one pod or workload, such as deploy/web.`);
  if (object.kind === 'Pod') return [object as unknown as core.Pod];

  const selector = objectIn(objectIn(object.spec).selector);
  const isPlain = !selector.matchLabels && !selector.matchExpressions;
  const requirements = requirementsOf((isPlain ? { matchLabels: selector } : selector) as meta.LabelSelector);
  const pods = listStored(cluster, '', 'pods', ref.namespace)
    .map(({ object: pod }) => pod as unknown as core.Pod)
    .filter(({ metadata }) => requirements.length > 0 && matchesLabels(requirements, metadata.labels));
  if (pods.length === 0) throw new Error(`${label} has no pods. With workloads on, await cluster.settled() first.`);
  return pods;
}

const containerOf = (pod: core.Pod, given?: string) =>
  containerNamed(pod, given ?? pod.spec.containers?.[0]?.name ?? '');

export function podControlsOf(host: Host): Pick<Cluster, 'writeLog' | 'setUsage'> {
  const test = clientOf(host, 'test');
  return {
    writeLog(target, text, options = {}) {
      checkValue('writeLog', text, TEXT);
      checkOptions('writeLog', options, { namespace: TEXT, container: TEXT, previous: BOOLEAN });
      const pods = podsOf(host, target, options.namespace);
      const starts = pods.map((pod) => findStart(pod, containerOf(pod, options.container), options.previous ?? false));
      if (starts.every((start) => typeof start === 'string'))
        throw new Error(`There is no log to write to: ${starts[0]}.`);
      for (const [index, start] of starts.entries()) {
        if (typeof start !== 'string') host.podLogs.write(pods[index]!, start, splitLines(text));
      }
    },

    async setUsage(target, usage, options = {}) {
      checkOptions('A usage', usage, { cpu: ANYTHING, memory: ANYTHING }, 'field');
      checkOptions('setUsage', options, { namespace: TEXT, container: TEXT });
      if (!host.engine.cluster.settings.workloads)
        throw new OptionError('Metrics are served only with workloads: true.');
      const text = `cpu=${usage.cpu ?? 0},memory=${usage.memory ?? 0}`;
      if (!parseUsage(text)) throw new OptionError(`A usage takes quantities such as 200m and 64Mi; not ${text}.`);
      // They are sent together, so that an autoscaler sees all of them or none.
      const patches = podsOf(host, target, options.namespace).map((pod) => {
        const { name, namespace } = pod.metadata;
        const key =
          options.container === undefined
            ? USAGE_ANNOTATION
            : `${USAGE_ANNOTATION}.${containerOf(pod, options.container)}`;
        return test.patch(`pod/${name}`, { metadata: { annotations: { [key]: text } } }, { namespace });
      });
      await Promise.all(patches);
    },
  };
}
