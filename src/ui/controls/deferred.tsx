import { Component, Suspense, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { Callout } from './callout.tsx';

interface Props {
  /** What is inside, as the subject of a sentence: "The editor". */
  name: string;
  fallback?: ReactNode;
  children: ReactNode;
}

/** Holds a part that loads lazily. If the part cannot load or draw, the rest of the page carries on. */
export class Deferred extends Component<Props, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { name, fallback = <p className="muted">Loading…</p>, children } = this.props;
    if (!this.state.error) return <Suspense fallback={fallback}>{children}</Suspense>;
    return (
      <Callout tone="bad" role="alert">
        <p>
          {name} could not be shown: {this.state.error.message}
        </p>
        <div className="row">
          <Button small onClick={() => location.reload()}>
            Reload
          </Button>
        </div>
      </Callout>
    );
  }
}
