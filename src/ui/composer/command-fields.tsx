// A `kubectl` step in the composer.
import { readCommandLine } from '../../client/kubectl/subcommands.ts';
import type { JsonObject } from '../../json/json.ts';
import { templateWords } from '../../scenario/format/read-kubectl.ts';
import { type SourcePath, StepError } from '../../text/error.ts';
import { TextInput } from '../controls/inputs.tsx';
import { type Outline, targetIn } from '../editor/outline.ts';
import { textOf } from '../editor/paths.ts';
import { manifestShape, targetsIn } from '../editor/scenario-shape.ts';
import { shapeOfPaths, shapeOfSchema } from '../editor/shape.ts';
import { TextField, YamlField } from './fields.tsx';
import { useForm } from './form.ts';
import { Summary } from './row.tsx';
import { VariableField } from './variable-field.tsx';

/** The command line as it is understood, or why it is not. */
function read(line: string) {
  try {
    return readCommandLine(templateWords(line));
  } catch (error) {
    if (error instanceof StepError) return error;
    throw error;
  }
}

function whyRefused(line: string): string | undefined {
  const command = read(line);
  return command instanceof StepError ? command.message : undefined;
}

export function newCommand(outline: Outline): JsonObject {
  const [object] = targetsIn(outline).objects;
  return { kubectl: object ? `label ${object} team=blue` : 'create configmap settings --from-literal=colour=blue' };
}

export function CommandSummary({ step }: { step: JsonObject }) {
  const details = [step.if !== undefined && 'if…', step.as !== undefined && `as ${textOf(step.as)}`].filter(Boolean);
  return <Summary badge="kubectl" text={textOf(step.kubectl).replace(/^kubectl +/, '')} detail={details.join(' · ')} />;
}

export function CommandFields({ path, step }: { path: SourcePath; step: JsonObject }) {
  const { outline, edit } = useForm();
  const line = textOf(step.kubectl);
  const result = read(line);
  const command = result instanceof StepError ? undefined : result;
  const [isEdit, readsInput] = [command?.name === 'edit', command?.flags.has('filename') ?? false];
  const edited = isEdit ? targetIn(outline.cluster, command?.flags.operands.join('/'))?.resource : undefined;
  const shows = (key: string, isRead: boolean) => isRead || step[key] !== undefined;
  return (
    <>
      <TextInput
        wide
        label="Command"
        value={line}
        refuse={whyRefused}
        onCommit={(text) => edit((draft) => draft.set([...path, 'kubectl'], text))}
      />
      {shows('body', readsInput) && (
        <YamlField
          path={[...path, 'body']}
          label="Standard input"
          shapeOf={(manifest) => manifestShape(outline.cluster, manifest)}
        />
      )}
      {shows('from', readsInput) && (
        <TextField wide path={[...path, 'from']} label="Or start from the variable" placeholder="none" />
      )}
      {shows('set', isEdit || step.from !== undefined) && (
        <YamlField
          path={[...path, 'set']}
          label={isEdit ? 'What is changed in the editor' : 'Fields to set'}
          placeholder="spec.replicas: 3"
          shapeOf={() => edited && shapeOfPaths(shapeOfSchema(edited.schema))}
        />
      )}
      <VariableField path={path} label="Remember its output as" />
      <TextField path={[...path, 'if']} label="Only if (CEL)" />
    </>
  );
}
