import type { KubeObject } from '../../apiserver/index.ts';
import { listed } from '../../text/wording.ts';
import type { LostField, TracedRequest } from '../trace.ts';

type Subject = Pick<TracedRequest, 'verb' | 'label'>;

export const lostUpdateMessage = (client: string, { verb, label }: Subject, fields: readonly LostField[]) =>
  `${client}'s ${verb} of ${label} was computed from a stale read, and overwrote a change to ${listed(fields.map(({ path }) => path))}.`;

export const sharedVersionMessage = (client: string, { verb, label }: Subject, { metadata }: KubeObject) =>
  `${client}'s ${verb} of ${label} was stored as version ${metadata.resourceVersion}, which another write already had.`;
