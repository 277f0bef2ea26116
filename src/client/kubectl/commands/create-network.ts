// The generators of Services and Ingresses.
import { groupBy } from '../../../json/group-by.ts';
import { Failure } from '../base/failure.ts';
import { VALUE } from '../base/flags.ts';
import { generator, numberOrName, pairsIn, unlessEmpty } from './generator.ts';

const SERVICE_FLAGS = {
  ClusterIP: { clusterip: VALUE },
  NodePort: { 'node-port': VALUE },
  LoadBalancer: {},
  ExternalName: { 'external-name': VALUE },
};

export const createService = (type: keyof typeof SERVICE_FLAGS) =>
  generator({
    command: `service ${type.toLowerCase()}`,
    type: 'services',
    context: `failed to create ${type} service: `,
    flags: { tcp: VALUE, ...SERVICE_FLAGS[type] },
    fields({ flags }, name) {
      if (type === 'ExternalName') flags.require('external-name');
      const [clusterIP, externalName] = [flags.text('clusterip'), flags.text('external-name')];
      const ports = flags.list('tcp').map((pair) => {
        const [port, targetPort = port] = pair.split(':').map(numberOrName);
        return {
          name: pair.replaceAll(':', '-'),
          protocol: 'TCP',
          port,
          targetPort,
          nodePort: flags.integer('node-port'),
        };
      });
      if (ports.length === 0 && clusterIP !== 'None' && !externalName)
        throw new Failure('at least one tcp port specifier must be provided');
      return {
        metadata: { labels: { app: name } },
        spec: { ports: unlessEmpty(ports), selector: { app: name }, clusterIP, type, externalName },
        status: { loadBalancer: {} },
      };
    },
  });

/** From `host/path=service:port[,tls[=secret]]`. A path that ends in a star is a prefix. */
function ruleIn(text: string) {
  const [, host, path, name, port, tls, secretName] =
    /^([^/]*)(\/[^=]*)=([^:]+):([^,]+)(,tls(?:=(.*))?)?$/.exec(text) ?? [];
  if (path === undefined)
    throw new Failure(`rule ${text} is invalid and should be in format host/path=svcname:svcport[,tls[=secret]]`);
  const number = numberOrName(port);
  const backend = { service: { name, port: typeof number === 'number' ? { number } : { name: number } } };
  const route = { path: path.replace(/\*$/, ''), pathType: path.endsWith('*') ? 'Prefix' : 'Exact', backend };
  return { host: host || undefined, route, hasTls: tls !== undefined, secretName };
}

export const createIngress = generator({
  command: 'ingress',
  type: 'ingresses',
  context: 'failed to create ingress: ',
  flags: { rule: VALUE, class: VALUE, annotation: VALUE },
  fields({ flags }) {
    const all = flags.all('rule').map(ruleIn);
    if (all.length === 0)
      throw new Failure(
        'not enough information provided: every ingress has to either specify a default-backend (which catches all traffic) or a list of rules (which catch specific paths)',
      );
    const rules = [...groupBy(all, ({ host }) => host)].map(([host, own]) => ({
      host,
      http: { paths: own.map(({ route }) => route) },
    }));
    const tls = [
      ...groupBy(
        all.filter(({ hasTls }) => hasTls),
        ({ secretName }) => secretName,
      ),
    ].map(([secretName, own]) => ({
      hosts: unlessEmpty([...new Set(own.flatMap(({ host }) => host ?? []))]),
      secretName,
    }));
    return {
      metadata: { annotations: pairsIn(flags.all('annotation')) },
      spec: { ingressClassName: flags.text('class'), tls: unlessEmpty(tls), rules },
      status: { loadBalancer: {} },
    };
  },
});
