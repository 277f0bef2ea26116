// kubectl expose and kubectl autoscale: each reads an object, and creates one that points at it.
import type { core, meta } from '../../../apiserver/generated/types.ts';
import { hasKeys, type JsonObject } from '../../../json/json.ts';
import { objectIn } from '../../../json/loose.ts';
import { Failure } from '../base/failure.ts';
import { FILE_FLAG, VALUE } from '../base/flags.ts';
import { visit } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { type Found, groupKind } from '../base/subject.ts';
import { podSpecOf } from '../base/workloads.ts';
import { createGenerated, GENERATOR_FLAGS, numberOrName, pairsIn, unlessEmpty } from './generator.ts';

const EXPOSABLE = ['Pod', 'Service', 'ReplicationController', 'Deployment', 'ReplicaSet'];

const noSelector = (cause: string) =>
  new Failure(`couldn't retrieve selectors via --selector flag or introspection: ${cause}`);

function selectorOf({ object }: Found): JsonObject {
  const selector = objectIn(object.kind === 'Pod' ? object.metadata.labels : objectIn(object.spec).selector);
  const { matchLabels, matchExpressions }: meta.LabelSelector = object.apiVersion === 'v1' ? {} : selector;
  if (!matchExpressions && hasKeys(selector)) return matchLabels ?? selector;
  if (object.kind === 'Deployment' && !matchLabels)
    throw noSelector('invalid deployment: no selectors, therefore cannot be exposed');
  const cause = matchExpressions
    ? "couldn't convert expressions to map-based selector format"
    : object.kind === 'Pod'
      ? 'the pod has no labels and cannot be exposed'
      : 'the service has no pod selector set';
  throw noSelector(cause);
}

function portsOf({ flags }: Session, found: Found): JsonObject[] {
  const declared =
    found.object.kind === 'Service'
      ? ((found.object.spec as core.ServiceSpec).ports ?? [])
      : (podSpecOf(found).containers ?? [])
          .flatMap(({ ports }) => ports ?? [])
          .map(({ containerPort, protocol }) => ({ port: containerPort, protocol }));
  const asked = flags.integer('port');
  const protocol = declared.findLast(({ port }) => port === asked)?.protocol;
  const ports = asked === undefined ? declared : [{ port: asked, protocol }];
  return ports.map(({ port, protocol: own }, index) => ({
    name: ports.length > 1 ? `port-${index + 1}` : undefined,
    protocol: flags.text('protocol') ?? own ?? 'TCP',
    port,
    targetPort: numberOrName(flags.text('target-port')) ?? port,
  }));
}

export const expose: Subcommand = {
  flags: {
    ...FILE_FLAG,
    ...GENERATOR_FLAGS,
    labels: { short: 'l' },
    name: VALUE,
    port: VALUE,
    protocol: VALUE,
    selector: VALUE,
    type: VALUE,
    'cluster-ip': VALUE,
    'target-port': VALUE,
  },
  run(session) {
    const { flags } = session;
    // Here `--selector` is the new Service's, and selects nothing.
    return visit(session, { ignoresSelector: true }, function* (found) {
      if (!EXPOSABLE.includes(found.object.kind)) throw new Failure(`cannot expose a ${groupKind(found.resource)}`);
      const selector = pairsIn(flags.list('selector')) ?? selectorOf(found);
      const [ports, clusterIP] = [unlessEmpty(portsOf(session, found)), flags.text('cluster-ip')];
      if (!ports && clusterIP !== 'None') throw new Failure("couldn't find port via --port flag or introspection");
      const fields = {
        metadata: { labels: pairsIn(flags.list('labels')) ?? found.object.metadata.labels },
        spec: { ports, selector, clusterIP, type: flags.text('type') },
        status: { loadBalancer: {} },
      };
      const [name, query] = [flags.text('name') ?? found.name.slice(0, 63), session.writeQuery('kubectl-expose')];
      yield* createGenerated(session, { type: 'services', name, fields, query, done: 'exposed' });
    });
  },
};

/** `70%` is a utilization, and `500m` an average value. */
function metricOf(name: string, amount: string | undefined): JsonObject[] {
  if (!amount) return [];
  const target = amount.endsWith('%')
    ? { type: 'Utilization', averageUtilization: numberOrName(amount.slice(0, -1)) }
    : { type: 'AverageValue', averageValue: /^\d+$/.test(amount) ? amount + (name === 'cpu' ? 'm' : 'Mi') : amount };
  return [{ type: 'Resource', resource: { name, target } }];
}

export const autoscale: Subcommand = {
  flags: {
    ...FILE_FLAG,
    ...GENERATOR_FLAGS,
    name: VALUE,
    min: VALUE,
    max: VALUE,
    cpu: VALUE,
    'cpu-percent': VALUE,
    memory: VALUE,
  },
  run(session) {
    const { flags } = session;
    flags.require('max');
    const percent = flags.integer('cpu-percent');
    if (percent !== undefined) {
      session.complain(
        "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity format (e.g., '70%' for utilization or '500m' for milliCPU).",
      );
    }
    const cpu = percent === undefined ? flags.text('cpu') : `${percent}%`;
    const metrics = unlessEmpty([...metricOf('cpu', cpu), ...metricOf('memory', flags.text('memory'))]);
    return visit(session, {}, function* (found) {
      if (!found.resource.subresources.scale) throw new Failure(`cannot autoscale a ${found.object.kind}`);
      const { kind, apiVersion } = found.object;
      const scaleTargetRef = { kind, name: found.name, apiVersion };
      const spec = { scaleTargetRef, minReplicas: flags.integer('min'), maxReplicas: flags.integer('max'), metrics };
      yield* createGenerated(session, {
        type: 'horizontalpodautoscalers.v2.autoscaling',
        name: flags.text('name') ?? found.name,
        fields: { spec, status: { desiredReplicas: 0, currentMetrics: null } },
        query: session.writeQuery('kubectl-autoscale'),
        done: 'autoscaled',
      });
    });
  },
};
