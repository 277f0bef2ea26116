import { type ClusterState, listStored } from '../../apiserver/index.ts';
import { readSource } from '../../scenario/index.ts';
import type { Trace } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { valueAt } from '../editor/paths.ts';
import { useRun } from '../state/run.ts';
import { useWork } from '../state/work.ts';
import { setServerOption } from './server-option.ts';

export function WorkloadsSwitch() {
  const isOn = useWork(({ scenario }) => Boolean(scenario?.server.workloads));
  return (
    <label className="switch" title="Controllers and a pretend kubelet make pods, roll them out and write status">
      <input
        type="checkbox"
        role="switch"
        aria-checked={isOn}
        checked={isOn}
        onChange={() => setServerOption('workloads', !isOn)}
      />
      Run workloads
    </label>
  );
}

const WORKLOADS = [
  ['apps', 'deployments', 'Deployment'],
  ['apps', 'statefulsets', 'StatefulSet'],
  ['apps', 'daemonsets', 'DaemonSet'],
  ['apps', 'replicasets', 'ReplicaSet'],
  ['batch', 'jobs', 'Job'],
  ['batch', 'cronjobs', 'CronJob'],
  ['', 'replicationcontrollers', 'ReplicationController'],
  ['', 'pods', 'Pod'],
] as const;

function workloadKindIn(cluster: ClusterState, { objects }: Trace): string | undefined {
  const isThere = ([group, resource]: (typeof WORKLOADS)[number]) =>
    listStored(cluster, group, resource).length > 0 || objects.some(({ ref }) => ref.resource === resource);
  return WORKLOADS.find(isThere)?.[2];
}

/** For a scenario that has a workload and has not chosen. Someone else's link, and a lesson, are as their authors meant. */
export function WorkloadsOffer() {
  const run = useRun((shown) => shown.run);
  const isEdited = useWork(({ draft }) => draft.edited);
  if (!run || run.scenario.lesson || run.scenario.server.workloads || (!isEdited && location.hash.length > 2))
    return null;
  const kind = workloadKindIn(run.cluster, run.trace);
  if (!kind || valueAt(readSource(run.scenario.source).scenario, ['server', 'workloads']) === false) return null;
  return (
    <Callout tone="accent">
      <div className="row offer">
        <p>Nothing runs this {kind} yet. In a real cluster, controllers would write to it too.</p>
        <Button small variant="primary" onClick={() => setServerOption('workloads', true)}>
          Turn on workloads
        </Button>
        <Button small onClick={() => setServerOption('workloads', false)}>
          No thanks
        </Button>
      </div>
    </Callout>
  );
}
