import type { ReactNode } from 'react';

const marked = (text: string, mark: RegExp, Tag: 'code' | 'strong', inner = (part: string): ReactNode => part) =>
  text.split(mark).map((part, index) => (index % 2 ? <Tag key={index}>{part}</Tag> : inner(part)));

/** Text in which `backticks` mark code. Nothing in it is ever read as markup. */
export function Prose({ children }: { children: string }) {
  return marked(children, /`([^`]+)`/, 'code');
}

/** A lesson's prose: a blank line parts paragraphs, and `code` and **bold** are the only marks. */
export function Paragraphs({ children }: { children: string }) {
  return children
    .split(/\n\s*\n/)
    .map((paragraph, index) => (
      <p key={index}>{marked(paragraph, /`([^`]+)`/, 'code', (part) => marked(part, /\*\*([^*]+)\*\*/, 'strong'))}</p>
    ));
}
