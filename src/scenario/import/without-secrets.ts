// What was pasted, with placeholders for its secret values.
import type { YAMLMap } from 'yaml';
import { equal, type JsonObject } from '../../json/json.ts';
import type { Placeholders } from '../secrets/placeholders.ts';
import type { PastedManifest } from './manifests.ts';

interface Paste {
  readonly manifests: readonly PastedManifest[];
  readonly steps: readonly JsonObject[];
}

export function withoutSecrets({ manifests, steps }: Paste, placeholders: Placeholders): Paste {
  const hidden = placeholders.hide({ objects: manifests.map(({ object }) => object), steps: [...steps] });
  return {
    steps: hidden.steps,
    manifests: manifests.map((manifest, index) => {
      const object = hidden.objects[index]!;
      // A new node has no comments. One beside a value in base 64 often spells that value out.
      const { document } = manifest;
      return equal(object, manifest.object)
        ? manifest
        : { object, document, node: document.createNode(object) as YAMLMap };
    }),
  };
}
