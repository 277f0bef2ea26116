import type { ComponentProps } from 'react';
import { Deferred } from '../controls/deferred.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { lazyPart } from '../controls/lazy-part.ts';

const SavedList = lazyPart(async () => (await import('./saved-list.tsx')).SavedList);

type Props = ComponentProps<typeof SavedList> & { title: string; onClose: () => void };

export function SavedDialog({ title, onClose, onOpen, ...list }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Deferred name="The list">
        <SavedList
          {...list}
          onOpen={(saved) => {
            onClose();
            onOpen(saved);
          }}
        />
      </Deferred>
    </Dialog>
  );
}
