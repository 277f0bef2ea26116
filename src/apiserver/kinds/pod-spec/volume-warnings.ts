import { quote } from '../../../go/print.ts';
import { NANOS_PER_UNIT, nanosOf } from '../../../go/quantity.ts';
import type { core } from '../../generated/types.ts';
import { collect, each } from '../../validation/lists.ts';
import { present } from './rules.ts';
import { RETIRED_BACK_ENDS } from './source-defaults.ts';

const RETIRED_SOURCES = {
  ...RETIRED_BACK_ENDS,
  gitRepo: 'deprecated in v1.11, and disabled by default in v1.33+',
  flocker: 'deprecated in v1.22, non-functional in v1.25+',
  quobyte: 'deprecated in v1.22, non-functional in v1.25+',
};
const RETIRED = Object.keys(RETIRED_SOURCES) as (keyof typeof RETIRED_SOURCES)[];

export const warnOnFraction = (field: string, amount: string | undefined) =>
  amount && !/^\d+[KMG]?i?$/.test(amount) && nanosOf(amount) % NANOS_PER_UNIT !== 0n
    ? [`${field}: fractional byte value ${quote(amount)} is invalid, must be an integer`]
    : [];

export const warnOnClaimSpec = ({ resources }: core.PersistentVolumeClaimSpec, field: string) =>
  present(resources, ['requests', 'limits']).flatMap((list) =>
    warnOnFraction(`${field}.resources.${list}[storage]`, resources[list]?.storage),
  );

interface File {
  readonly path: string;
  /** What it is projected from. */
  readonly origin?: string;
}

const show = ({ path, origin }: File) => (origin ? `${quote(path)} (${origin})` : quote(path));
const isWithin = (inner: File, outer: File) => `${inner.path}/`.startsWith(`${outer.path}/`);

function overlaps(files: readonly File[] = []): string[] {
  const trimmed = files.map((file) => ({ ...file, path: file.path.replace(/\/+$/, '') }));
  return trimmed.flatMap((file, index) =>
    trimmed
      .slice(0, index)
      .filter((other) => isWithin(file, other) || isWithin(other, file))
      .map((other) => `${show(file)} with ${show(other)}`),
  );
}

function filesOf({ configMap, secret, downwardAPI, serviceAccountToken }: core.VolumeProjection): File[] {
  const from = (origin: string, files: readonly File[] = []) => files.map(({ path }) => ({ path, origin }));
  if (configMap) return from(`ConfigMap ${quote(configMap.name ?? '')}`, configMap.items);
  if (secret) return from(`Secret ${quote(secret.name ?? '')}`, secret.items);
  return serviceAccountToken
    ? from('ServiceAccountToken', [serviceAccountToken])
    : from('DownwardAPI', downwardAPI?.items);
}

function warnOnOverlaps({ name, configMap, secret, downwardAPI, projected }: core.Volume): string[] {
  const word = (origin: string, files: readonly File[] | undefined) =>
    overlaps(files).map((pair) => `volume ${quote(name)} (${origin}): overlapping paths: ${pair}`);
  return collect<string>(
    configMap && word(`ConfigMap ${quote(configMap.name ?? '')}`, configMap.items),
    secret && word(`Secret ${quote(secret.secretName ?? '')}`, secret.items),
    downwardAPI && word('DownwardAPI', downwardAPI.items),
    projected?.sources
      ?.filter((source) => Object.keys(source).length === 0)
      .map(() => `volume ${quote(name)} (Projected) has no sources provided`),
    projected && word('Projected', projected.sources?.flatMap(filesOf)),
  );
}

export const warnOnVolumes = (volumes: core.Volume[], field: string) => [
  ...each(volumes, field, (volume, at) =>
    collect<string>(
      present(volume, RETIRED).map((key) => `${at}.${key}: ${RETIRED_SOURCES[key]}`),
      volume.ephemeral?.volumeClaimTemplate &&
        warnOnClaimSpec(volume.ephemeral.volumeClaimTemplate.spec, `${at}.ephemeral.volumeClaimTemplate.spec`),
    ),
  ),
  ...volumes.flatMap(warnOnOverlaps),
];
