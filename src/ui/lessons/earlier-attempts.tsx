import { useState } from 'react';
import type { Link } from '../../scenario/index.ts';
import { Button } from '../controls/button.tsx';
import { SavedDialog } from '../saved/saved-dialog.tsx';
import { useSaved } from '../saved/use-saved.ts';

/** The attempts that Start over set aside, and the changes that were made to the solution. */
export function EarlierAttempts({
  lesson,
  onRestore,
}: {
  lesson: string;
  onRestore: (attempt: Link, madeFor?: string) => void;
}) {
  const [isOpen, setOpen] = useState(false);
  const count = useSaved().filter((saved) => saved.lesson === lesson).length;
  return (
    <>
      {count > 0 && (
        <Button variant="quiet" onClick={() => setOpen(true)}>
          Earlier attempts ({count})
        </Button>
      )}
      {isOpen && (
        <SavedDialog
          title="Earlier attempts"
          lesson={lesson}
          onOpen={({ text, order, madeFor }) => onRestore({ source: text, order }, madeFor)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
