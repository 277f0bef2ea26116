import type { Concurrency } from '../../apiserver/index.ts';
import { Segmented } from './segmented.tsx';

const POLICIES = [
  {
    value: 'locked',
    label: 'Locked',
    hint: 'One lock covers the read and the store of each write. Other writers wait.',
  },
  { value: 'unlocked', label: 'Unlocked', hint: 'Nothing guards the gap between the read and the store.' },
  {
    value: 'optimistic',
    label: 'Optimistic',
    hint: 'Compare-and-swap, as in a real kube-apiserver. On a miss the server reads and decides again.',
  },
] as const;

interface Props {
  value: Concurrency | undefined;
  onChange: (policy: Concurrency) => void;
}

export function PolicySwitch(props: Props) {
  return (
    <>
      <span className="muted" aria-hidden="true">
        Server
      </span>
      <Segmented label="Server concurrency" options={POLICIES} {...props} />
    </>
  );
}
