import { timestamp } from '../../apiserver/index.ts';

export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
  readonly lastTransitionTime?: string | null;
}

type HasConditions<C> = { readonly status: { readonly conditions?: readonly C[] } };

export const conditionOf = <C extends Condition>({ status }: HasConditions<C>, type: string) =>
  status.conditions?.find((condition) => condition.type === type);

export const isTrue = (object: HasConditions<Condition>, type: string) => conditionOf(object, type)?.status === 'True';

export const statusText = (holds: boolean) => (holds ? 'True' : 'False');

/** Sets a condition in its place. Its transition time moves only if its status does. */
export function withCondition<C extends Condition>(
  conditions: readonly C[] | undefined = [],
  condition: Omit<C, 'lastTransitionTime'> & Condition,
  now: number,
): C[] {
  const old = conditions.find(({ type }) => type === condition.type);
  const lastTransitionTime = old?.status === condition.status ? old.lastTransitionTime : timestamp(now);
  const next = { ...condition, lastTransitionTime } as C;
  return old ? conditions.with(conditions.indexOf(old), next) : [...conditions, next];
}

export const withoutCondition = <C extends Condition>(conditions: readonly C[] | undefined, type: string) =>
  orAbsent(conditions?.filter((condition) => condition.type !== type));

/** The server leaves out an empty list, so a status is compared without it. */
export const orAbsent = <T>(items: T[] | undefined) => (items?.length ? items : undefined);
