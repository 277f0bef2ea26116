import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import { TextInput, type TextProps } from '../controls/inputs.tsx';
import { textOf } from '../editor/paths.ts';
import { uses } from './edits.ts';
import { useForm } from './form.ts';
import { renameVariable, variableOf, variablesOf } from './rename-variable.ts';
import { stepsOf } from './steps.ts';

/** A step's `as`, or one `variable` of its `let`. Whatever uses the variable follows its name. */
export function VariableField({ path, variable, ...input }: TextProps & { path: SourcePath; variable?: string }) {
  const { outline, get, edit } = useForm();
  const step = objectIn(get(path));
  const old = variable ?? variableOf(step);
  const steps = stepsOf(outline.root, String(path[1]));
  const isUsed = old !== '' && steps.some((other) => uses(other.step, old));

  function refuse(name: string) {
    if (name === textOf(step.as) || name === old) return undefined;
    if (name === '' && variable === undefined) return isUsed ? `A later step uses ${old}.` : undefined;
    if (!/^[a-z_]\w*$/i.test(name)) return 'Use letters, digits and _.';
    return (isUsed || variable) && variablesOf(steps).includes(name)
      ? 'Another variable of this client has this name.'
      : undefined;
  }

  return (
    <TextInput
      {...input}
      value={variable ?? textOf(step.as)}
      refuse={refuse}
      onCommit={(name) => edit((draft) => renameVariable(draft, path, name, old))}
    />
  );
}
