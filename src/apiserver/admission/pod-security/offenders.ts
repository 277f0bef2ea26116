// Finds who breaks a standard, and names them as the real server does.
import type { core } from '../../generated/types.ts';
import { quote } from '../../../go/print.ts';
import { collect } from '../../validation/lists.ts';
import { allContainers } from '../../kinds/pod-spec/scope.ts';

export type SecuritySettings = core.SecurityContext;

export const plural = (noun: string, { length }: readonly unknown[]) => (length === 1 ? noun : `${noun}s`);
export const quoted = (items: readonly string[]) => items.map(quote).join(', ');
export const distinct = (items: readonly string[]) => [...new Set(items)].sort();
export const listed = (noun: string, items: readonly { name: string }[]) =>
  `${plural(noun, items)} ${quoted(items.map(({ name }) => name))}`;
export const usersOf = (noun: string, items: readonly { name: string }[]) =>
  `${listed(noun, items)} ${items.length === 1 ? 'uses' : 'use'}`;

/** Who has a bad setting, in words, and the settings. `find` gives the bad ones of a security context. */
export function offenders(
  spec: core.PodSpec,
  find: (settings: SecuritySettings) => string[] | string | false | undefined,
) {
  const found = (settings: SecuritySettings = {}) => collect<string>(find(settings));
  const containers = allContainers(spec).filter(({ securityContext }) => found(securityContext).length > 0);
  const ofPod = found(spec.securityContext);
  return {
    who: collect<string>(ofPod.length > 0 && 'pod', containers.length > 0 && listed('container', containers)).join(
      ' and ',
    ),
    values: distinct([...ofPod, ...containers.flatMap(({ securityContext }) => found(securityContext))]),
  };
}

/** The containers, in words, whose own settings pass the test. */
export function containersWhere(spec: core.PodSpec, test: (settings: SecuritySettings) => unknown): string | false {
  const containers = allContainers(spec).filter(({ securityContext = {} }) => test(securityContext));
  return containers.length > 0 && listed('container', containers);
}
