import type { Json, JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import { counted } from '../../text/wording.ts';
import { FINDINGS } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { Select } from '../controls/inputs.tsx';
import { itemsOf, textOf } from '../editor/paths.ts';
import { append } from './edits.ts';
import { TextField, YamlField } from './fields.tsx';
import { useForm } from './form.ts';
import { OrderField, ProseField } from './lesson-fields.tsx';
import { FormRow, RemoveButton, Summary } from './row.tsx';

const TESTS = {
  answers: { name: 'Clients get these statuses', label: 'Statuses, by client', sample: {} },
  finally: { name: 'A condition holds at the end', label: 'Condition (CEL)', sample: 'true' },
  always: { name: 'A condition holds after every step', label: 'Condition (CEL)', sample: 'true' },
  finds: { name: 'The run has a finding or a leak', label: 'Finding or leak', sample: 'lost-update' },
  failing: { name: 'So many orders fail', label: 'How many: none, all, or 4 of 6', sample: 'none' },
} satisfies Record<string, { name: string; label: string; sample: Json }>;

type Test = keyof typeof TESTS;

const TEST_KEYS = Object.keys(TESTS) as Test[];

function ClaimFields({ path, claim }: { path: SourcePath; claim: JsonObject }) {
  const { edit } = useForm();
  const test = TEST_KEYS.find((key) => claim[key] !== undefined) ?? 'finally';
  const field = { path: [...path, test], label: TESTS[test].label, required: true };
  function setTest(chosen: Test) {
    edit((draft) => {
      draft.rename([...path, test], chosen);
      if (TESTS[chosen].label !== TESTS[test].label) draft.set([...path, chosen], TESTS[chosen].sample);
    });
  }
  return (
    <fieldset className="form-fields claim" aria-label={`Claim ${Number(path.at(-1)) + 1}`}>
      <TextField wide prose required path={[...path, 'name']} label="Claim" />
      <Select
        wide
        label="True when"
        value={test}
        options={TEST_KEYS.map((key) => [key, TESTS[key].name])}
        onChange={setTest}
      />
      {test === 'answers' ? (
        <YamlField {...field} placeholder="bob: [200, 409]" />
      ) : (
        <TextField wide live {...field} suggestions={test === 'finds' ? Object.keys(FINDINGS) : undefined} />
      )}
      <div className="form-actions">
        <Button
          small
          variant="quiet"
          icon="trash"
          className="remove"
          onClick={() => edit((draft) => draft.set(path, undefined))}
        >
          Remove the claim
        </Button>
      </div>
    </fieldset>
  );
}

export function RunRow({ path, run }: { path: SourcePath; run: JsonObject }) {
  const { edit } = useForm();
  const claims = itemsOf(run.claims).map(objectIn);
  const addClaim = () =>
    edit((draft) => void append(draft, [...path, 'claims'], { name: 'It ends well.', finally: 'true' }));
  return (
    <FormRow
      path={path}
      summary={<Summary prose badge="run" text={textOf(run.title)} detail={counted(claims.length, 'claim')} />}
    >
      <TextField wide prose path={[...path, 'title']} label="Title of the run" />
      <ProseField path={[...path, 'explain']} label="Explanation" />
      <OrderField path={[...path, 'order']} label="Order of the run" placeholder="the one on the timeline" />
      {claims.map((claim, index) => (
        <ClaimFields key={index} path={[...path, 'claims', index]} claim={claim} />
      ))}
      <div className="form-actions">
        <Button small variant="quiet" icon="plus" aria-label="Add a claim" onClick={addClaim}>
          Claim
        </Button>
        <RemoveButton path={path} />
      </div>
    </FormRow>
  );
}
