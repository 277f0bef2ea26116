// GKE and AKS rewrite audit events in their own terms. These give them back the shape that kube-apiserver writes.
import { isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { objectIn, textIn } from '../../json/loose.ts';
import { readJson } from '../../json/text.ts';

/** Google's status codes, by number, as HTTP's. */
const HTTP_CODES = [200, 499, 500, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401];
const ALREADY_EXISTS = 6;
const NAMESPACE_SUBRESOURCES = ['status', 'finalize'];

/** A Cloud Logging entry names its object as in `apps/v1/namespaces/shop/deployments/web/scale`. */
function objectRefOf(resourceName: string) {
  const [group = '', apiVersion = '', ...rest] = resourceName.split('/');
  const isScoped = rest[0] === 'namespaces' && rest.length > 2 && !NAMESPACE_SUBRESOURCES.includes(rest[2]!);
  const [resource = '', name, subresource] = isScoped ? rest.slice(2) : rest;
  const namespace = isScoped && resource !== 'namespaces' ? rest[1] : undefined;
  return { apiGroup: group === 'core' ? '' : group, apiVersion, resource, namespace, name, subresource };
}

function withoutType(body: Json | undefined): Json | undefined {
  if (!isObject(body)) return body;
  const { '@type': _type, ...content } = body;
  return Object.keys(content).length > 0 ? content : undefined;
}

/** An entry of Cloud Logging. It has no query, so a field manager or a dry run is not known. */
export function fromGke({ protoPayload, timestamp, operation, insertId }: JsonObject): JsonObject | undefined {
  const payload = objectIn(protoPayload);
  if (payload.serviceName !== 'k8s.io') return undefined;
  const verb = textIn(payload.methodName).split('.').at(-1);
  const ref = objectRefOf(textIn(payload.resourceName));
  const { apiGroup, apiVersion, resource, namespace, name, subresource } = ref;
  const path = [
    apiGroup ? `/apis/${apiGroup}` : '/api',
    apiVersion,
    namespace && `namespaces/${namespace}`,
    resource,
    (verb !== 'create' || subresource) && name,
    subresource,
  ];
  const responseObject = withoutType(payload.response);
  const { code = 0, message } = objectIn(payload.status);
  const answered = objectIn(responseObject);
  const httpCode = code === 0 && verb === 'create' ? 201 : (HTTP_CODES[Number(code)] ?? 500);
  const reason = code === ALREADY_EXISTS ? 'AlreadyExists' : undefined;
  return {
    auditID: objectIn(operation).id ?? insertId,
    requestURI: path.filter(Boolean).join('/') + (verb === 'watch' ? '?watch=true' : ''),
    verb,
    user: { username: objectIn(payload.authenticationInfo).principalEmail },
    userAgent: objectIn(payload.requestMetadata).callerSuppliedUserAgent,
    objectRef: apiVersion && resource ? ref : undefined,
    responseStatus: answered.kind === 'Status' && answered.code ? answered : { code: httpCode, message, reason },
    requestObject: withoutType(payload.request),
    responseObject,
    stageTimestamp: timestamp,
  };
}

/** The columns of the tables AKSAudit and AKSAuditAdmin. */
const AKS_COLUMNS = {
  auditID: 'AuditId',
  stage: 'Stage',
  requestURI: 'RequestUri',
  verb: 'Verb',
  user: 'User',
  userAgent: 'UserAgent',
  objectRef: 'ObjectRef',
  responseStatus: 'ResponseStatus',
  requestObject: 'RequestObject',
  responseObject: 'ResponseObject',
  requestReceivedTimestamp: 'RequestReceivedTime',
  stageTimestamp: 'StageReceivedTime',
};

/** An export may write a structured column as text. An object that was too large is a note in its place. */
function cellValue(cell: Json | undefined): Json | undefined {
  if (typeof cell !== 'string') return cell ?? undefined;
  if (/^(|None|skipped-too-big-size-object)$/.test(cell)) return undefined;
  try {
    return /^[[{]/.test(cell) ? readJson(cell) : cell;
  } catch {
    return undefined;
  }
}

export function fromAks(row: JsonObject): JsonObject | undefined {
  if (!textIn(row.RequestUri)) return undefined;
  // The portal's CSV adds the zone to the name of a time's column.
  const cellOf = (column: string) =>
    own(row, column) ?? (own(row, `${column} [UTC]`) && `${textIn(row[`${column} [UTC]`])} UTC`);
  return Object.fromEntries(Object.entries(AKS_COLUMNS).map(([field, column]) => [field, cellValue(cellOf(column))]));
}
