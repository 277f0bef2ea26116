import { Button } from '../controls/button.tsx';
import { Menu } from '../controls/menu.tsx';
import { textOf } from '../editor/paths.ts';
import { manifestShape } from '../editor/scenario-shape.ts';
import { nameOf, namespaceOf } from './address.ts';
import { YamlField } from './fields.tsx';
import { useForm } from './form.ts';
import { addTemplate } from './object-edits.ts';
import { OBJECT_TEMPLATES } from './object-templates.ts';
import { FormRow, RemoveButton, Section, Summary } from './row.tsx';

export function Objects({ onPaste }: { onPaste: () => void }) {
  const { outline, edit } = useForm();
  const items = [
    { label: 'Paste YAML…', hint: 'Your own manifests, or what kubectl get prints', onSelect: onPaste },
    ...OBJECT_TEMPLATES.map((template) => ({
      ...template,
      onSelect: () => void edit((draft) => addTemplate(draft, outline, template)),
    })),
  ];
  const add = (
    <Menu small variant="quiet" icon="plus" items={items} aria-label="Add a starting object">
      Object
    </Menu>
  );
  return (
    <Section title="Starting objects" actions={add}>
      <div className="form-card">
        {outline.manifests.length === 0 && (
          <p className="form-empty">
            None yet.{' '}
            <Button variant="link" onClick={onPaste}>
              Paste your own manifests
            </Button>
          </p>
        )}
        {outline.manifests.map(({ path, value }) => (
          <FormRow
            key={path.join()}
            path={path}
            summary={
              <Summary
                badge={textOf(value.kind) || '?'}
                text={nameOf(value)}
                detail={namespaceOf(value) === 'default' ? undefined : `in ${namespaceOf(value)}`}
              />
            }
          >
            <YamlField
              required
              path={path}
              label="Manifest"
              shapeOf={(manifest) => manifestShape(outline.cluster, manifest)}
            />
            <div className="form-actions">
              <RemoveButton path={path} />
            </div>
          </FormRow>
        ))}
      </div>
    </Section>
  );
}
