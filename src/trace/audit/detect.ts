const LOG_NAME = /\.(log|jsonl|ndjson|csv)([.-]\d+)*(\.gz)?$/i;
const LOG_FIELD = /\b(requestURI|auditID)\\*"|\b(RequestUri|protoPayload)\b/;
/** A scenario or a manifest may quote a log. Neither keeps an audit event's fields at its top. */
const OTHER_FILE = /^(clients|given|metadata):|^\s*\{\s*("version"\s*:\s*1\b|"(clients|given)"\s*:)/m;

/** Whether a file is meant as an audit log, even if no event in it can be read. */
export const isAuditLog = ({ name, text }: { name: string; text: string }) =>
  LOG_NAME.test(name) || (LOG_FIELD.test(text) && !OTHER_FILE.test(text));
