import type { Json } from '../../json/json.ts';
import { notify } from '../browser/notices.ts';
import { setValue } from '../editor/document.ts';
import { editText, useWork } from '../state/work.ts';

export function setServerOption(key: 'concurrency' | 'workloads', value: Json): void {
  const { draft, error } = useWork.getState();
  if (error) notify({ topic: 'server', tone: 'bad', text: `Mend the scenario first. ${error.message}` });
  else editText(setValue(draft.text, ['server', key], value));
}
