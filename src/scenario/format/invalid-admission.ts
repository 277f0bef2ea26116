// A stored link may hold a policy or a webhook configuration that is not valid, and must still open.
import { bootstrap, SeedError, seedObjects } from '../../apiserver/index.ts';
import { textIn } from '../../json/loose.ts';
import type { Place } from './place.ts';
import type { Scenario } from './scenario.ts';

type Warning = Scenario['warnings'][number];

function refusalOf(manifest: Place): Warning | undefined {
  if (!textIn(manifest.at('apiVersion').value).startsWith('admissionregistration.k8s.io/')) return undefined;
  try {
    seedObjects(bootstrap(), [manifest.fields()]);
    return undefined;
  } catch (error) {
    if (!(error instanceof SeedError) || error.status?.reason !== 'Invalid') return undefined;
    const field = error.status.details?.causes?.[0]?.field?.match(/[^.[\]]+/g) ?? [];
    return {
      message: `This starting object is left out, and has no effect: ${error.message}`,
      path: [...manifest.path, ...field],
    };
  }
}

/** Such an object is named and left out, as a real cluster would be without it. */
export function withoutInvalidAdmission(written: readonly Place[]): { manifests: Place[]; warnings: Warning[] } {
  const refusals = written.map(refusalOf);
  return { manifests: written.filter((_, index) => !refusals[index]), warnings: refusals.flatMap((one) => one ?? []) };
}
