import { useMemo } from 'react';
import type { ApiRequest } from '../../apiserver/index.ts';
import { applyEdits, format } from 'jsonc-parser';

interface Props extends Pick<ApiRequest, 'headers' | 'body'> {
  /** The request line or the status line. */
  first: string;
}

const MOST_CHARACTERS = 200_000;

/** JSON is only spaced out, never parsed, so duplicate keys and long numbers stay as they were sent. */
function present(body: ApiRequest['body'] = '', type = ''): string {
  if (typeof body !== 'string') return `(${body.length} bytes)`;
  if (body.length > MOST_CHARACTERS) {
    return `${body.slice(0, MOST_CHARACTERS)}\n… and ${body.length - MOST_CHARACTERS} more characters`;
  }
  const isJson = type.includes('json') || body.startsWith('{"');
  return isJson ? applyEdits(body, format(body, undefined, { insertSpaces: true, tabSize: 2 })) : body;
}

/** An HTTP request or response. */
export function Message({ first, headers = {}, body }: Props) {
  const type = headers['content-type'];
  const text = useMemo(() => present(body, type), [body, type]);
  return (
    <pre className="message">
      <b>{first}</b>
      {Object.entries(headers).map(([name, value]) => (
        <span key={name} className="muted">{`\n${name}: ${value}`}</span>
      ))}
      {text && `\n\n${text}`}
    </pre>
  );
}
