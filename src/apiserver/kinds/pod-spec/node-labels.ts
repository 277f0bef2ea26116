// Labels of nodes that have been renamed, which pods and volumes are warned about.
import { labelValue } from '../../../go/names.ts';
import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { collect, each } from '../../validation/lists.ts';

const BETA_LABELS: Record<string, { since: string; successor: string }> = {
  'beta.kubernetes.io/arch': { since: '1.14', successor: 'kubernetes.io/arch' },
  'beta.kubernetes.io/os': { since: '1.14', successor: 'kubernetes.io/os' },
  'failure-domain.beta.kubernetes.io/region': { since: '1.17', successor: 'topology.kubernetes.io/region' },
  'failure-domain.beta.kubernetes.io/zone': { since: '1.17', successor: 'topology.kubernetes.io/zone' },
  'beta.kubernetes.io/instance-type': { since: '1.17', successor: 'node.kubernetes.io/instance-type' },
};

export const successorOf = (key: string) => own(BETA_LABELS, key)?.successor;

export function adviceOn(key: string): string | undefined {
  if (key === 'node-role.kubernetes.io/master') return 'use "node-role.kubernetes.io/control-plane" instead';
  const beta = own(BETA_LABELS, key);
  return beta && `deprecated since v${beta.since}; use "${beta.successor}" instead`;
}

export function warnOnNodeLabel(field: string, key: string) {
  const advice = adviceOn(key);
  return advice && `${field}: ${key} is ${advice}`;
}

export const warnOnNodeTerm = ({ matchExpressions }: core.NodeSelectorTerm, field: string, isPreference = false) =>
  each(matchExpressions, `${field}.matchExpressions`, ({ key, values }, at) =>
    collect<string>(
      warnOnNodeLabel(`${at}.key`, key),
      isPreference &&
        each(values, `${at}.values`, (value, item) =>
          labelValue(value).map((why) => `${item}: ${value} is invalid, ${why}`),
        ),
    ),
  );
