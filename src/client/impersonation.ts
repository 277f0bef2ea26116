// Whom a request is sent as, in the spellings of HTTP and of kubectl.
import type { ApiRequest } from '../apiserver/index.ts';

export interface Impersonated {
  readonly name: string;
  readonly groups: readonly string[];
}

export function impersonatedBy({ headers }: ApiRequest): Impersonated | undefined {
  const name = headers?.['impersonate-user'];
  return name ? { name, groups: headers['impersonate-group']?.split(', ') ?? [] } : undefined;
}

export const impersonationFlags = ({ name, groups }: Impersonated) => [
  `--as=${name}`,
  ...groups.map((group) => `--as-group=${group}`),
];
