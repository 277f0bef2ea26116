// The warning on requests for a deprecated version.
import type { Definition, Version } from './schema/props.ts';

/** Stable before beta before alpha, and then by number. Names of any other shape come last, in alphabetical order. */
function byPreference(a: Version, b: Version): number {
  const rank = ({ name }: Version) => {
    const [, major, stage, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(name) ?? [];
    return major ? [stage === 'alpha' ? 1 : stage === 'beta' ? 2 : 3, Number(major), Number(minor)] : [0, 0, 0];
  };
  const theirs = rank(b);
  const gaps = rank(a).map((part, index) => (theirs[index] ?? 0) - part);
  return gaps.find(Boolean) ?? (a.name < b.name ? -1 : 1);
}

export function deprecationOf({ spec }: Definition, version: Version): string | undefined {
  if (!version.deprecated) return undefined;
  const current = (spec.versions ?? []).filter(({ served, deprecated }) => served && !deprecated);
  const [best = version] = [version, ...current].sort(byPreference);
  const label = ({ name }: Version) => `${spec.group}/${name} ${spec.names.kind}`;
  return (
    version.deprecationWarning ?? `${label(version)} is deprecated${best === version ? '' : `; use ${label(best)}`}`
  );
}
