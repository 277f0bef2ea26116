import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Position } from '../../text/error.ts';
import type { FieldProps } from './code-editor.tsx';
import { editor, KeyCode, MarkerSeverity, shapes } from './monaco.ts';

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  language: 'yaml',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--mono'),
  fontSize: 12,
  lineHeight: 19,
  tabSize: 2,
  detectIndentation: false,
  tabFocusMode: true,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 8,
  folding: false,
  minimap: { enabled: false },
  guides: { indentation: false },
  bracketPairColorization: { enabled: false },
  padding: { top: 6, bottom: 6 },
  overviewRulerLanes: 0,
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 8, useShadows: false },
  quickSuggestions: { other: 'on', strings: 'on', comments: 'off' },
  acceptSuggestionOnEnter: 'smart',
  wordBasedSuggestions: 'off',
};

const EXPRESSION = String.raw`(?<!\$)\$\{\{.*?\}\}`;

const rangeOf = ({ line, column, endLine, endColumn }: Position) => ({
  startLineNumber: line,
  startColumn: column,
  endLineNumber: endLine,
  endColumn,
});

/** Tab passes through the editor until the person starts to work in it, and again after Escape. */
function shareTabKey(view: editor.IStandaloneCodeEditor): void {
  const indents = view.createContextKey<boolean>('tabIndents', false);
  const setIndents = (on: boolean) => () => {
    indents.set(on);
    view.updateOptions({ tabFocusMode: !on });
  };
  view.onMouseDown(setIndents(true));
  view.onDidChangeCursorPosition(() => view.hasTextFocus() && setIndents(true)());
  view.onDidBlurEditorWidget(setIndents(false));
  view.addAction({
    id: 'release-tab',
    label: 'Let Tab leave the editor',
    keybindings: [KeyCode.Escape],
    precondition: 'tabIndents && !suggestWidgetVisible && !findWidgetVisible',
    run: setIndents(false),
  });
}

export function MonacoField({
  label,
  loaded,
  placeholder,
  problems,
  reveal,
  revealsAtTop,
  shapeOf,
  onInput,
}: FieldProps) {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<editor.IStandaloneCodeEditor>();

  const report = useEffectEvent(onInput);

  useEffect(() => {
    const element = host.current;
    if (!element) return;
    const created = editor.create(element, OPTIONS);
    const expressions = created.createDecorationsCollection();
    const colourExpressions = () => {
      const matches = created.getModel()?.findMatches(EXPRESSION, false, true, true, null, false) ?? [];
      expressions.set(matches.map(({ range }) => ({ range, options: { inlineClassName: 'expression' } })));
    };
    const fit = () => element.style.setProperty('--content-height', `${created.getContentHeight()}px`);
    created.onDidContentSizeChange(fit);
    created.onDidChangeModelContent(({ isFlush }) => {
      colourExpressions();
      if (!isFlush) report(created.getValue());
    });
    shareTabKey(created);
    fit();
    setView(created);
    return () => created.dispose();
  }, []);

  useEffect(() => {
    view?.updateOptions({ ariaLabel: `${label}. Press Escape, then Tab, to leave.`, placeholder });
  }, [view, label, placeholder]);

  useEffect(() => {
    if (view && view.getValue() !== loaded.text) view.setValue(loaded.text);
  }, [view, loaded]);

  useEffect(() => {
    const model = view?.getModel();
    if (!model) return;
    shapes.set(model, shapeOf);
    const markers = problems.flatMap(({ message, position }) =>
      position
        ? [{ ...rangeOf(position), message: message.replace(/`([^`]+)`/g, '“$1”'), severity: MarkerSeverity.Error }]
        : [],
    );
    editor.setModelMarkers(model, 'kuberace', markers);
  }, [view, problems, shapeOf]);

  useEffect(() => {
    if (!view || !reveal || view.hasTextFocus()) return;
    if (revealsAtTop) view.revealRangeAtTop(rangeOf(reveal.position));
    else view.revealRangeInCenterIfOutsideViewport(rangeOf(reveal.position));
    view.setSelection(rangeOf(reveal.position));
    if (reveal.focus) view.focus();
  }, [view, reveal, revealsAtTop]);

  return <div ref={host} className="code-field" />;
}
