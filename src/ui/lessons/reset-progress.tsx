import { useState } from 'react';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { resetProgress } from './progress.ts';

export function ResetProgress() {
  const [isAsking, setAsking] = useState(false);
  function reset() {
    resetProgress();
    setAsking(false);
  }
  return (
    <>
      <Button variant="quiet" onClick={() => setAsking(true)}>
        Reset progress
      </Button>
      {isAsking && (
        <Dialog title="Reset your progress?" onClose={() => setAsking(false)}>
          <p>Every lesson starts afresh. What you wrote stays in each lesson, under Earlier attempts.</p>
          <div className="row">
            <Button variant="primary" onClick={reset}>
              Reset
            </Button>
            <Button onClick={() => setAsking(false)}>Cancel</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
