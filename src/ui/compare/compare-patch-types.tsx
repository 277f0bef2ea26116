import { useMemo } from 'react';
import { bootstrap, type ClusterState, listStored, parseYamlDocuments } from '../../apiserver/index.ts';
import { isObject, type JsonObject } from '../../json/json.ts';
import { assumedDefinition, comparePatchTypes, type PatchResult } from '../../scenario/compare/index.ts';
import { withoutLeftovers } from '../../scenario/import/index.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { Callout } from '../controls/callout.tsx';
import { Select } from '../controls/inputs.tsx';
import { Menu } from '../controls/menu.tsx';
import { Prose } from '../controls/prose.tsx';
import { Segmented } from '../controls/segmented.tsx';
import { CodeEditor } from '../editor/code-editor.tsx';
import { toYaml } from '../editor/object-yaml.ts';
import { textOf, valueAt } from '../editor/paths.ts';
import { manifestShape } from '../editor/scenario-shape.ts';
import { yamlProblems } from '../editor/yaml-problems.ts';
import { editSetup, showSetup, useComparison } from './comparison.ts';
import { EXAMPLES, type Setup } from './examples.ts';
import { PatchCard } from './patch-card.tsx';
import './compare.css';

const MODES = [
  { value: 'body', label: 'One body', hint: 'Send the same body five ways' },
  { value: 'edit', label: 'One edit', hint: 'Edit the object, and see the request that each type needs' },
] as const;

const APPLIERS = [
  ['owner', 'The manager that made the object'],
  ['other', 'Another manager'],
  ['forced', 'Another manager, with force'],
] as const;

const objectProblems = (text: string) => yamlProblems(text, true);

const isDefinition = ({ kind }: JsonObject) => kind === 'CustomResourceDefinition';

/** A custom resource's editor may hold its definition too. */
function readObject(text: string): { object?: JsonObject; definitions: JsonObject[] } {
  const documents = objectProblems(text).length > 0 ? [] : parseYamlDocuments(text).filter(isObject);
  const object = documents.find((each) => !isDefinition(each)) ?? documents[0];
  return { object, definitions: documents.filter((each) => each !== object && isDefinition(each)) };
}

function compare(
  setup: Setup,
  known: readonly JsonObject[],
): { results: PatchResult[]; error?: string; isAssumed?: boolean } {
  const { object, definitions } = readObject(setup.object);
  const text = setup[setup.mode];
  const change = yamlProblems(text).length > 0 ? undefined : parseYamlDocuments(text)[0];
  if (!object || change === undefined)
    return { results: [], error: 'Both editors need valid YAML: an object, and a change to it.' };
  const given = definitions.length > 0 ? definitions : known;
  const assumed = assumedDefinition(object, given);
  const results = orMistake(() => comparePatchTypes({ ...setup, object, change, others: assumed ? [assumed] : given }));
  return results instanceof ScenarioError
    ? { results: [], error: results.message }
    : { results, isAssumed: Boolean(assumed) };
}

interface Props {
  /** Offered beside the examples. */
  objects: readonly JsonObject[];
  /** The run's cluster, which has the definitions of its custom resources. */
  cluster?: ClusterState;
}

export function ComparePatchTypes({ objects, cluster }: Props) {
  const { setup, edited } = useComparison();
  const { results, error, isAssumed } = useMemo(() => {
    const stored = cluster ? listStored(cluster, 'apiextensions.k8s.io', 'customresourcedefinitions') : [];
    return compare(
      setup,
      stored.map(({ object }) => withoutLeftovers(object)),
    );
  }, [setup, cluster]);
  const { mode } = setup;
  const shapeOf = () => manifestShape(cluster ?? bootstrap(), readObject(setup.object).object);
  const changeLabel = mode === 'body' ? 'The body' : 'The object as it should become';

  function startFrom(object: JsonObject) {
    const text = toYaml(withoutLeftovers(object));
    showSetup({ ...setup, object: text, edit: text, body: 'metadata:\n  labels:\n    tier: web' });
  }

  const items = [
    ...(edited ? [{ label: 'Your last edit', onSelect: () => showSetup(edited) }] : []),
    ...EXAMPLES.map((example) => ({ ...example, onSelect: () => showSetup(example.setup) })),
    ...objects.map((object) => ({
      label: `${textOf(object.kind)} ${textOf(valueAt(object, ['metadata', 'name']))}`,
      hint: 'From this scenario',
      onSelect: () => startFrom(object),
    })),
  ];

  return (
    <div className="compare">
      <div className="compare-controls">
        <Segmented
          label="What to compare"
          options={MODES}
          value={mode}
          onChange={(chosen) => showSetup({ ...setup, mode: chosen })}
        />
        <Menu items={items}>Examples</Menu>
        <Select
          label="The apply is sent by"
          value={setup.applier}
          options={APPLIERS}
          onChange={(applier) => showSetup({ ...setup, applier })}
        />
      </div>
      <div className="compare-editors">
        <div className="field">
          <span aria-hidden="true">The object</span>
          <CodeEditor
            label="The object"
            value={setup.object}
            onChange={(object) => editSetup({ object })}
            problemsIn={objectProblems}
            shapeOf={shapeOf}
          />
        </div>
        <div className="field">
          <span aria-hidden="true">{changeLabel}</span>
          <CodeEditor
            key={mode}
            label={changeLabel}
            value={setup[mode]}
            onChange={(text) => editSetup({ [mode]: text })}
            problemsIn={yamlProblems}
            shapeOf={shapeOf}
          />
        </div>
      </div>
      {error && (
        <Callout tone="bad" role="alert">
          <p>
            <Prose>{error}</Prose>
          </p>
        </Callout>
      )}
      {isAssumed && (
        <Callout tone="accent">
          <p>
            No definition of this kind is known, so one that admits anything is assumed, and an apply replaces each list
            whole. For the real rules, paste its CustomResourceDefinition under the object, after a line of{' '}
            <code>---</code>.
          </p>
        </Callout>
      )}
      <div className="patch-cards">
        {results.map((result) => (
          <PatchCard key={result.name} {...result} />
        ))}
      </div>
    </div>
  );
}
