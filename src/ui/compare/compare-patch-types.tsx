import { useMemo } from 'react';
import { bootstrap, parseYamlDocuments } from '../../apiserver/index.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { comparePatchTypes, type PatchResult } from '../../scenario/compare/index.ts';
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
import { OutcomeCard } from './outcome-card.tsx';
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

const read = (text: string): Json | undefined =>
  yamlProblems(text).length > 0 ? undefined : parseYamlDocuments(text)[0];

function compare(setup: Setup, others: readonly JsonObject[]): { outcomes: PatchResult[]; error?: string } {
  const [object, change] = [read(setup.object), read(setup[setup.mode])];
  if (!isObject(object) || change === undefined)
    return { outcomes: [], error: 'Both editors need valid YAML: an object, and a change to it.' };
  const outcomes = orMistake(() => comparePatchTypes({ ...setup, object, change, others }));
  return outcomes instanceof ScenarioError ? { outcomes: [], error: outcomes.message } : { outcomes };
}

/** `objects` are the scenario's starting objects, offered beside the examples. */
export function ComparePatchTypes({ objects }: { objects: readonly JsonObject[] }) {
  const { setup, edited } = useComparison();
  const { outcomes, error } = useMemo(() => compare(setup, objects), [setup, objects]);
  const { mode } = setup;
  const shapeOf = () => manifestShape(bootstrap(), read(setup.object));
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
            problemsIn={yamlProblems}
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
      <div className="outcomes">
        {outcomes.map((outcome) => (
          <OutcomeCard key={outcome.name} {...outcome} />
        ))}
      </div>
    </div>
  );
}
