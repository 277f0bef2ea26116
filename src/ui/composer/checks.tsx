import { formatFieldPath } from '../../json/field-path.ts';
import type { Json, JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import type { SourcePath } from '../../text/error.ts';
import { Select } from '../controls/inputs.tsx';
import { Menu } from '../controls/menu.tsx';
import type { Outline } from '../editor/outline.ts';
import { itemsOf, textOf } from '../editor/paths.ts';
import { addressOfManifest } from './address.ts';
import { append } from './edits.ts';
import { TextField } from './fields.tsx';
import { useForm } from './form.ts';
import { celString } from './rename-in-cel.ts';
import { FormRow, RemoveButton, Section, Summary } from './row.tsx';

const celLiteral = (value: Json | undefined) => (typeof value === 'string' ? celString(value) : printJson(value));

/** For the newest starting objects, a check on their first simple field: easier to adapt than an empty line. */
function suggestedChecks(outline: Outline): JsonObject[] {
  return outline.manifests.slice(-5).flatMap(({ value }) => {
    const { target, namespace } = addressOfManifest(outline, value) ?? {};
    const part = value.data === undefined ? 'spec' : 'data';
    const field = Object.entries(objectIn(value[part])).find(
      ([, each]) => typeof each !== 'object' && textOf(each).length < 40,
    );
    if (!target || !field) return [];
    const [key, start] = field;
    const path = /^\w+$/.test(key) ? `${part}.${key}` : `${part}[${celLiteral(key)}]`;
    return [
      {
        name: `${formatFieldPath([part, key])} of ${target}${namespace ? ` in ${namespace}` : ''}`,
        finally: `object(${[target, ...(namespace ? [namespace] : [])].map(celString).join(', ')}).${path} == ${celLiteral(start)}`,
      },
    ];
  });
}

function CheckRow({ path, check }: { path: SourcePath; check: JsonObject }) {
  const { edit } = useForm();
  const when = check.always === undefined ? 'finally' : 'always';
  return (
    <FormRow
      path={path}
      summary={
        <Summary
          prose={Boolean(check.name)}
          text={textOf(check.name ?? check[when])}
          detail={when === 'always' ? 'always' : undefined}
        />
      }
    >
      <TextField wide prose path={[...path, 'name']} label="Name" />
      <Select
        wide
        label="Must hold"
        value={when}
        options={[
          ['finally', 'When the run has ended'],
          ['always', 'After every step'],
        ]}
        onChange={(chosen) => edit((draft) => draft.rename([...path, when], chosen))}
      />
      <TextField wide long required path={[...path, when]} label="Condition (CEL)" />
      <div className="form-actions">
        <RemoveButton path={path} />
      </div>
    </FormRow>
  );
}

export function Checks() {
  const { outline, get, edit } = useForm();
  const checks = itemsOf(get(['checks'])).map(objectIn);
  const items = [...suggestedChecks(outline), { name: 'My own condition', finally: 'true' }].map((check) => ({
    label: textOf(check.name),
    hint: check.finally === 'true' ? 'In CEL, as in a validation rule' : textOf(check.finally),
    onSelect: () => void edit((draft) => append(draft, ['checks'], check)),
  }));
  const add = (
    <Menu small variant="quiet" icon="plus" items={items} aria-label="Add a check">
      Check
    </Menu>
  );
  return (
    <Section title="Checks" actions={add}>
      <div className="form-card">
        {checks.length === 0 && <p className="form-empty">None. Lost updates are flagged without one.</p>}
        {checks.map((check, index) => (
          <CheckRow key={index} path={['checks', index]} check={check} />
        ))}
      </div>
    </Section>
  );
}
