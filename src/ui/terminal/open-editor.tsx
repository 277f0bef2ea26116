import { useEffect, useRef } from 'react';
import type { ClusterState } from '../../apiserver/index.ts';
import { finishTyping } from '../browser/typing.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { Prose } from '../controls/prose.tsx';
import { CodeEditor } from '../editor/code-editor.tsx';
import { useMonaco } from '../editor/load-monaco.ts';
import { manifestShape } from '../editor/scenario-shape.ts';
import { yamlProblems } from '../editor/yaml-problems.ts';
import { saveEditor } from './actions.ts';
import { type Editing, setEditor } from './state.ts';

interface Props {
  client: string;
  editing: Editing;
  cluster: ClusterState;
  onClosed: () => void;
}

/** It takes the place of its client's prompt. The other clients can go on typing. */
export function OpenEditor({ client, editing, cluster, onClosed }: Props) {
  const isEdit = 'opened' in editing;
  const section = useRef<HTMLElement>(null);
  const Monaco = useMonaco(({ Field }) => Field);
  useEffect(() => {
    section.current?.scrollIntoView({ block: 'nearest' });
  }, [editing.problem]);
  // The prompt had the keyboard. A text area that took it would stay, and keep Monaco out.
  useEffect(() => {
    const frame = requestAnimationFrame(() => {
      const isFree = document.activeElement === document.body;
      if (isFree) section.current?.querySelector<HTMLElement>('.monaco-editor [role="textbox"]')?.focus();
    });
    return () => cancelAnimationFrame(frame);
  }, [Monaco]);
  function save(): void {
    finishTyping();
    saveEditor(client);
    onClosed();
  }
  function quit(): void {
    setEditor(client, undefined);
    onClosed();
  }
  return (
    <section ref={section} className="terminal-editor" aria-label={`${client}'s editor`}>
      <p className="muted">
        <code>kubectl {editing.line}</code>{' '}
        {isEdit
          ? `has read version ${editing.opened.metadata.resourceVersion}. Another client can write before ${client} saves.`
          : 'reads this manifest.'}
      </p>
      <CodeEditor
        fill
        label={isEdit ? 'The object being edited' : 'The manifest'}
        value={editing.text}
        onChange={(text) => setEditor(client, { ...editing, text })}
        problemsIn={yamlProblems}
        shapeOf={(manifest) => manifestShape(cluster, manifest)}
      />
      {editing.problem && (
        <Callout tone="bad" role="alert">
          <p>
            <Prose>{editing.problem}</Prose>
          </p>
        </Callout>
      )}
      <div className="row">
        <Button small variant="primary" onClick={save}>
          {isEdit ? 'Save and quit' : 'Run'}
        </Button>
        <Button small onClick={quit}>
          {isEdit ? 'Quit without saving' : 'Cancel'}
        </Button>
      </div>
    </section>
  );
}
