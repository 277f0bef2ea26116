import { decodeBody } from '../body/request-body.ts';
import type { KubeObject } from '../object.ts';
import { bodyKindOf, fillIn } from './endpoint.ts';
import { judgeFields, type Write } from './write.ts';

/** The body of a POST or a PUT, decoded and defaulted. */
export function sentObject(write: Write, live?: KubeObject): KubeObject {
  const kind = bodyKindOf(write.route);
  const draft = decodeBody(kind, write.route.request, (complaints) => judgeFields(write, complaints));
  fillIn(kind, draft, live);
  return draft;
}
