// The package as built, which is what users run. Its types come from the source, so checking them needs no build.
import type * as kuberace from '../../src/hosts/index.ts';

const built = new URL('../../dist/lib/index.js', import.meta.url);

export const { createCluster } = (await import(built.href)) as typeof kuberace;
