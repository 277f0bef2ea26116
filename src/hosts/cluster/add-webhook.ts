// `cluster.webhook`.
import { handle } from '../../apiserver/index.ts';
import { OPERATIONS, webhookConfiguration } from '../../client/webhook-configuration.ts';
import { textIn } from '../../json/loose.ts';
import { StepError } from '../../text/error.ts';
import type { Rule, WebhookHandler, WebhookOptions } from '../types.ts';
import type { Host } from './host.ts';
import { checkOptions, checkValue, type Expectation, oneOf, OptionError, TEXT, TEXTS } from './options.ts';
import { seedHost } from './seed.ts';

const FUNCTION: Expectation = ['a function', (value) => typeof value === 'function'];
const RESOURCES: Expectation = ['a resource, or an array of them', (value) => TEXTS[1]([value ?? 0].flat())];
const SOME_OPERATIONS: Expectation = [
  `an array of ${OPERATIONS.join(', ')}`,
  (value) => Array.isArray(value) && value.every(oneOf(...OPERATIONS)[1]),
];

/** Stores the configuration, and gives a way to delete it. */
function configure(host: Host, name: string, options: WebhookOptions): () => void {
  checkOptions('webhook', options, {
    for: RESOURCES,
    operations: SOME_OPERATIONS,
    type: oneOf('mutating', 'validating'),
  });
  checkValue('for', options.for, RESOURCES);
  const { engine } = host;
  const scope = { for: [options.for].flat(), operations: options.operations };
  try {
    const configuration = webhookConfiguration(engine.cluster, name, options.type !== 'validating', scope);
    seedHost(host, [configuration]);
    const path = `/apis/${textIn(configuration.apiVersion)}/${textIn(configuration.kind).toLowerCase()}s/${name}`;
    return () => engine.update((cluster) => handle(cluster, { method: 'DELETE', path }).cluster);
  } catch (error) {
    throw error instanceof StepError ? new OptionError(`${error.message}.`) : error;
  }
}

export function addWebhook(host: Host, name: string, handler: WebhookHandler, options?: WebhookOptions): Rule {
  checkValue('The name of a webhook', name, TEXT);
  checkValue('webhook', handler, FUNCTION);
  const unconfigure = options === undefined ? undefined : configure(host, name, options);
  const rule = host.engine.webhooks.add(name, handler);
  return {
    remove() {
      unconfigure?.();
      rule.remove();
    },
  };
}
