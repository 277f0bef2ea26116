// The generators of workloads, and kubectl run.
import type { batch } from '../../../apiserver/generated/types.ts';
import { Failure, usageFailure } from '../base/failure.ts';
import { SWITCH, VALUE } from '../base/flags.ts';
import { findAll, splitPair } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { createGenerated, generator, GENERATOR_FLAGS, pairsIn, unlessEmpty } from './generator.ts';

const portsOf = ({ flags }: Session) => (flags.has('port') ? [{ containerPort: flags.integer('port') }] : undefined);

/** Where an image's name is not fit for a container, kubectl also adds five random characters. These are fixed. */
function containerNameFor(image: string): string {
  const name = image.slice(image.lastIndexOf('/') + 1).replace(/[:@].*/s, '');
  return /[_.]/.test(name) ? `${name.replace(/[_.]/g, '-')}-bcdfg` : name;
}

export const createDeployment = generator({
  command: 'deployment',
  type: 'deployments',
  context: 'failed to create deployment: ',
  flags: { image: VALUE, port: VALUE, replicas: { short: 'r' } },
  fields(session, name) {
    const { flags } = session;
    flags.require('image');
    const [images, command, labels] = [flags.list('image'), unlessEmpty(flags.trailing), { app: name }];
    if (images.length > 1 && command) throw new Failure('cannot specify multiple --image options and command');
    const containers = images.map((image, index) => {
      const ports = index === 0 ? portsOf(session) : undefined;
      return { name: containerNameFor(image), image, command, ports, resources: {} };
    });
    const template = { metadata: { labels }, spec: { containers } };
    const spec = {
      replicas: flags.integer('replicas') ?? 1,
      selector: { matchLabels: labels },
      template,
      strategy: {},
    };
    return { metadata: { labels }, spec, status: {} };
  },
});

function jobSpecOf({ flags }: Session, name: string, restartPolicy: string) {
  const container = { name, image: flags.text('image'), command: unlessEmpty(flags.trailing), resources: {} };
  return { template: { metadata: {}, spec: { containers: [container], restartPolicy } } };
}

export const createJob = generator({
  command: 'job',
  type: 'jobs',
  context: 'failed to create job: ',
  flags: { image: VALUE, from: VALUE },
  *fields(session, name) {
    const source = session.flags.text('from');
    if (!source === !session.flags.text('image')) throw new Failure('either --image or --from must be specified');
    if (!source) return { spec: jobSpecOf(session, name, 'Never'), status: {} };
    const [found] = yield* findAll(session, { words: [source] });
    if (found?.object.kind !== 'CronJob')
      throw session.failures.pop() ?? new Failure('from must be an existing cronjob');
    const { apiVersion, kind, metadata } = found.object;
    const { jobTemplate } = (found.object as batch.CronJob).spec;
    return {
      metadata: {
        labels: jobTemplate.metadata.labels,
        annotations: { 'cronjob.kubernetes.io/instantiate': 'manual', ...jobTemplate.metadata.annotations },
        ownerReferences: [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }],
      },
      spec: jobTemplate.spec,
      status: {},
    };
  },
});

export const createCronJob = generator({
  command: 'cronjob',
  type: 'cronjobs',
  context: 'failed to create cronjob: ',
  flags: { image: VALUE, schedule: VALUE, restart: VALUE },
  fields(session, name) {
    const { flags } = session;
    flags.require('image', 'schedule');
    const jobTemplate = { metadata: { name }, spec: jobSpecOf(session, name, flags.text('restart') ?? 'OnFailure') };
    return { spec: { schedule: flags.text('schedule'), jobTemplate }, status: {} };
  },
});

export const run: Subcommand = {
  flags: {
    ...GENERATOR_FLAGS,
    image: VALUE,
    port: VALUE,
    env: VALUE,
    labels: { short: 'l' },
    restart: VALUE,
    command: SWITCH,
  },
  *run(session) {
    const { flags } = session;
    flags.require('image');
    const [name, ...words] = flags.operands;
    if (!name) throw usageFailure('run', 'NAME is required for run');
    const container = {
      name,
      image: flags.text('image'),
      [flags.isOn('command') ? 'command' : 'args']: unlessEmpty([...words, ...flags.trailing]),
      ports: portsOf(session),
      env: unlessEmpty(flags.all('env').map(splitPair))?.map(([key, value]) => ({
        name: key,
        value: value || undefined,
      })),
      resources: {},
    };
    const fields = {
      metadata: { labels: pairsIn(flags.list('labels')) ?? { run: name } },
      spec: { containers: [container], restartPolicy: flags.text('restart') ?? 'Always', dnsPolicy: 'ClusterFirst' },
      status: {},
    };
    yield* createGenerated(session, {
      type: 'pods',
      name,
      fields,
      query: session.writeQuery('kubectl-run'),
      done: 'created',
    });
  },
};
