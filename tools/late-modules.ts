// Keeps the parts of the server that most runs never call out of the page's first download and of `serve`'s start.
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

/** Each module, with the exports that the rest of the code imports from it. A missing name fails the build. */
const LATE_MODULES = {
  re2js: ['RE2JS', 'RE2JSException'],
  './src/apiserver/custom/resources.ts': ['customResources'],
  './src/apiserver/kinds/apiextensions/validate.ts': ['validateDefinition', 'validateStatus'],
  './src/apiserver/kinds/apiextensions/warnings.ts': ['warnOfFormats'],
};

const REGISTRY = './src/hosts/late-modules.ts';
const STAND_IN = '\0late:';

/** Importers see each export change when the real module arrives. A function that one kept before then forwards to it. */
function standIn(registry: string, id: string, names: readonly string[]): string {
  return `
    import { registerLate } from ${JSON.stringify(registry)};
    let real;
    ${names.map((name) => `export let ${name} = (...args) => real.${name}(...args);`).join('\n')}
    registerLate(async () => {
      real = await import(${JSON.stringify(id)});
      ({ ${names.join(', ')} } = real);
    });`;
}

/** Workers are built without it, so they have the whole server from the start. */
export function lateModules(): Plugin {
  const exportsOf = new Map<string, readonly string[]>();
  return {
    name: 'kuberace:late-modules',
    apply: 'build',
    enforce: 'pre',
    async buildStart() {
      for (const [source, names] of Object.entries(LATE_MODULES)) {
        const module = await this.resolve(source, resolve('index.html'));
        if (!module) this.error(`${source} is listed as a late module, but does not exist.`);
        exportsOf.set(module.id, names);
      }
    },
    async resolveId(source, importer) {
      if (!importer || importer.startsWith(STAND_IN)) return undefined;
      const module = await this.resolve(source, importer);
      return module && exportsOf.has(module.id) ? STAND_IN + module.id : module;
    },
    load(id) {
      const real = id.slice(STAND_IN.length);
      return id.startsWith(STAND_IN) ? standIn(resolve(REGISTRY), real, exportsOf.get(real) ?? []) : undefined;
    },
  };
}
