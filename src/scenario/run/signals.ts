// Signals work as Go's channels do: a `send` reaches one receiver, and a `close` reaches all.
import { own } from '../../json/json.ts';
import type { Block } from './program.ts';
import type { Turn } from './turn.ts';
import type { World } from './world.ts';

export const signalOf = ({ step }: Block) => (step.kind === 'each' ? undefined : step.until);

export function isSignalled({ signals }: World, block: Block): boolean {
  const signal = signalOf(block);
  return signal !== undefined && !!own(signals, signal);
}

function count(turn: Turn, signal: string, change: number): void {
  const { signals } = turn.world;
  const waiting = own(signals, signal) ?? 0;
  if (waiting !== 'closed') turn.change({ signals: { ...signals, [signal]: waiting + change } });
}

export function takeSignal(turn: Turn, block: Block): boolean {
  if (!isSignalled(turn.world, block)) return false;
  count(turn, signalOf(block) ?? '', -1);
  return true;
}

export const sendSignal = (turn: Turn, signal: string) => count(turn, signal, 1);

export const closeSignal = (turn: Turn, signal: string) =>
  turn.change({ signals: { ...turn.world.signals, [signal]: 'closed' } });
