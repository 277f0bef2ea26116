const LOG_NAME = /\.(log|jsonl|ndjson|csv)([.-]\d+)*(\.gz)?$/i;
const LOG_FIELD = /\b(requestURI|auditID)\\*"|\b(RequestUri|protoPayload)\b/;
/** A scenario or a manifest may quote a log, but starts otherwise. */
const OTHER_YAML = /^(clients|given|metadata):/m;
const OTHER_JSON = /^\s*\{\s*("version"\s*:\s*1\b|"(clients|given)"|("apiVersion"[^,]*,\s*)?"kind"\s*:\s*"(?!Event))/;

/** Whether a file is meant as an audit log, even if no event in it can be read. */
export const isAuditLog = ({ name, text }: { name: string; text: string }) =>
  LOG_NAME.test(name) || (LOG_FIELD.test(text) && !OTHER_YAML.test(text) && !OTHER_JSON.test(text));
