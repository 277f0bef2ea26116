import { useMemo } from 'react';
import { isNode } from 'yaml';
import { parseDocuments } from '../../scenario/index.ts';

/** The `clients` of a scenario, as its author wrote them. */
export function ClientsYaml({ source }: { source: string }) {
  const text = useMemo(() => {
    const clients = parseDocuments(source).main?.get('clients', true);
    const [start, end] = (isNode(clients) && clients.range) || [0, 0];
    return source.slice(start, end).replace(/^ {2}/gm, '').trimEnd();
  }, [source]);
  return (
    <details className="clients-yaml">
      <summary>What the clients do</summary>
      <pre>{text}</pre>
    </details>
  );
}
