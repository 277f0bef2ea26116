// Probes and lifecycle hooks, which share their handlers.
import { patternRule } from '../../../go/names.ts';
import type { core } from '../../generated/types.ts';
import { type FieldError, forbidden, invalid, nonNegative, oneOf, required } from '../../validation/errors.ts';
import { collect, optionalName } from '../../validation/lists.ts';
import { validatePort } from '../../validation/ports.ts';
import { present } from './rules.ts';

type Handler = core.ProbeHandler & core.LifecycleHandler;

export const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe'] as const;
const ACTIONS = ['exec', 'httpGet', 'tcpSocket', 'grpc', 'sleep'] as const;
const TIMINGS = [
  'initialDelaySeconds',
  'timeoutSeconds',
  'periodSeconds',
  'successThreshold',
  'failureThreshold',
] as const;

const headerName = patternRule(
  '[-A-Za-z0-9]+',
  "a valid HTTP header must consist of alphanumeric characters or '-'",
  'X-Header-Name',
);

function validateAction(
  { exec, httpGet, tcpSocket, grpc, sleep }: Handler,
  field: string,
  gracePeriod: number | bigint,
) {
  if (exec) return !exec.command && required(`${field}.command`);
  if (httpGet) {
    return collect(
      validatePort(httpGet.port, `${field}.port`),
      oneOf(`${field}.scheme`, httpGet.scheme, ['HTTP', 'HTTPS']),
      httpGet.httpHeaders?.flatMap(({ name }) => optionalName(`${field}.httpHeaders`, name, headerName)),
    );
  }
  const socket = tcpSocket ?? grpc;
  if (socket || !sleep) return validatePort(socket?.port ?? 0, `${field}.port`);
  const detail = `must be non-negative and less than terminationGracePeriodSeconds (${gracePeriod})`;
  return (sleep.seconds < 0 || sleep.seconds > gracePeriod) && invalid(field, sleep.seconds, detail);
}

function validateHandler(handler: Handler, field: string, gracePeriod: number | bigint = 0): FieldError[] {
  const [first, ...others] = present(handler, ACTIONS);
  if (!first) return [required(field, 'must specify a handler type')];
  return collect(
    validateAction(handler, `${field}.${first}`, gracePeriod),
    others.map((action) => forbidden(`${field}.${action}`, 'may not specify more than 1 handler type')),
  );
}

function validateProbe(probe: core.Probe, field: string, isReadiness: boolean): FieldError[] {
  const { successThreshold, terminationGracePeriodSeconds: grace } = probe;
  const graceField = `${field}.terminationGracePeriodSeconds`;
  return collect(
    validateHandler(probe, field),
    TIMINGS.flatMap((key) => nonNegative(`${field}.${key}`, probe[key])),
    grace !== undefined && grace <= 0 && invalid(graceField, grace, 'must be greater than 0'),
    isReadiness
      ? grace !== undefined && invalid(graceField, grace, 'must not be set for readinessProbes')
      : successThreshold !== 1 && invalid(`${field}.successThreshold`, successThreshold, 'must be 1'),
  );
}

export function validateHooksAndProbes(container: core.Container, field: string, spec: core.PodSpec): FieldError[] {
  const { postStart, preStop } = container.lifecycle ?? {};
  const { livenessProbe, readinessProbe, startupProbe } = container;
  const grace = spec.terminationGracePeriodSeconds;
  return collect(
    postStart && validateHandler(postStart, `${field}.lifecycle.postStart`, grace),
    preStop && validateHandler(preStop, `${field}.lifecycle.preStop`, grace),
    livenessProbe && validateProbe(livenessProbe, `${field}.livenessProbe`, false),
    readinessProbe && validateProbe(readinessProbe, `${field}.readinessProbe`, true),
    startupProbe && validateProbe(startupProbe, `${field}.startupProbe`, false),
  );
}
