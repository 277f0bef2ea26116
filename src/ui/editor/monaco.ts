// Monaco with only the features that we use, its YAML grammar, our completion and our colours.
import 'monaco-editor/editor/browser/coreCommands.js';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController.js';
import 'monaco-editor/features/bracketMatching/register.js';
import 'monaco-editor/features/clipboard/register.js';
import 'monaco-editor/features/codicon/register.js';
import 'monaco-editor/features/comment/register.js';
import 'monaco-editor/features/find/register.js';
import 'monaco-editor/features/gotoError/register.js';
import 'monaco-editor/features/hover/register.js';
import 'monaco-editor/features/linesOperations/register.js';
import 'monaco-editor/features/multicursor/register.js';
import 'monaco-editor/features/placeholderText/register.js';
import 'monaco-editor/features/wordOperations/register.js';
import 'monaco-editor/languages/definitions/yaml/register.js';
import { editor, languages, Range } from 'monaco-editor/editor.js';
import EditorWorker from 'monaco-editor/editor/editor.worker.js?worker';
import { type Theme, useTheme } from '../theme/theme.ts';
import { complete, type ShapeOf } from './complete.ts';

globalThis.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** Each open text's shape, for completion. */
export const shapes = new WeakMap<editor.ITextModel, ShapeOf | undefined>();

languages.registerCompletionItemProvider('yaml', {
  triggerCharacters: [' '],
  provideCompletionItems(model, position, { triggerCharacter }) {
    const shapeOf = shapes.get(model);
    if (!shapeOf) return undefined;
    const { length, suggestions } = complete(model.getValue(), model.getOffsetAt(position), shapeOf);
    const range = Range.fromPositions(position.delta(0, -length), position);
    return {
      suggestions: suggestions
        // A space is usually indentation, where a list of keys would only be in the way.
        .filter(({ isKey }) => !(isKey && triggerCharacter))
        .map(({ label, hint, insert, isKey }) => ({
          label: { label, description: hint },
          kind: isKey ? languages.CompletionItemKind.Property : languages.CompletionItemKind.EnumMember,
          insertText: insert,
          range,
          command: insert.endsWith(': ') ? { id: 'editor.action.triggerSuggest', title: '' } : undefined,
        })),
    };
  },
});

/** Monaco takes only hexadecimal colours, so the page resolves each token for it. */
function hexOf(token: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(--${token})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

const TOKEN_COLOURS = {
  '': 'text',
  type: 'accent',
  'string.yaml': 'text',
  number: 'lane-2',
  keyword: 'lane-2',
  comment: 'muted',
  delimiter: 'muted',
  operators: 'muted',
};

const EDITOR_COLOURS = {
  'editor.background': 'surface',
  'editor.foreground': 'text',
  'editor.placeholder.foreground': 'muted',
  'editorLineNumber.foreground': 'muted',
  'editorLineNumber.activeForeground': 'text',
  'editorError.foreground': 'bad',
  'editorWidget.background': 'surface',
  'editorWidget.border': 'border-strong',
  'editorSuggestWidget.selectedBackground': 'accent-tint',
  'editorSuggestWidget.selectedForeground': 'text',
  'editorSuggestWidget.selectedIconForeground': 'accent',
  'editorSuggestWidget.highlightForeground': 'accent',
  'editorSuggestWidget.focusHighlightForeground': 'accent',
};

function applyTheme(theme: Theme): void {
  editor.defineTheme('kuberace', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(TOKEN_COLOURS).map(([token, colour]) => ({ token, foreground: hexOf(colour) })),
    colors: Object.fromEntries(Object.entries(EDITOR_COLOURS).map(([name, colour]) => [name, hexOf(colour)])),
  });
  editor.setTheme('kuberace');
}

applyTheme(useTheme.getState());
useTheme.subscribe(applyTheme);

export { editor, KeyCode, MarkerSeverity } from 'monaco-editor/editor.js';
