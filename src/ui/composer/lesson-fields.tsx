// Controls that several parts of the lesson's form use.
import type { ComponentProps } from 'react';
import type { SourcePath } from '../../text/error.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { itemsOf } from '../editor/paths.ts';
import { append } from './edits.ts';
import { TextField } from './fields.tsx';
import { useForm } from './form.ts';

export const ProseField = (props: ComponentProps<typeof TextField>) => (
  <TextField wide prose long paragraphs {...props} />
);

interface TextsProps {
  list: SourcePath;
  /** Of one item, such as `Hint`. */
  noun: string;
  /** What a new item starts as. */
  sample: string;
  onRemove?: (index: number) => void;
}

/** A list of short texts. */
export function TextList({ list, noun, sample, onRemove }: TextsProps) {
  const { get, edit } = useForm();
  const written = get(list);
  const remove = onRemove ?? ((index: number) => edit((draft) => void draft.splice(list, index, 1)));
  return (
    <>
      {itemsOf(written).map((_, index) => (
        <div key={index} className="listed-text">
          <TextField
            prose
            long
            required
            path={Array.isArray(written) ? [...list, index] : list}
            label={`${noun} ${index + 1}`}
          />
          <IconButton icon="trash" label={`Remove ${noun.toLowerCase()} ${index + 1}`} onClick={() => remove(index)} />
        </div>
      ))}
      <div className="row">
        <Button
          small
          icon="plus"
          aria-label={`Add a ${noun.toLowerCase()}`}
          onClick={() => edit((draft) => void append(draft, list, sample))}
        >
          {noun}
        </Button>
      </div>
    </>
  );
}

export function OrderField({ path, label, placeholder }: { path: SourcePath; label: string; placeholder?: string }) {
  const { order, takeOrder } = useForm();
  return (
    <>
      <TextField wide long list {...{ path, label, placeholder }} />
      <div className="row">
        <Button
          small
          disabled={!order}
          aria-label={`${label}: take it from the timeline`}
          onClick={() => takeOrder(path)}
        >
          Take it from the timeline
        </Button>
      </div>
    </>
  );
}
