// Which documents Referent reads, and which of them the writer is working on.

import * as vscode from 'vscode';
import type * as lsp from 'vscode-languageclient/node';

import type { Place } from './protocol';

/** Formats that hold a source and its translation. */
export const BILINGUAL = ['po', 'pot', 'xlf', 'xliff', 'sdlxliff', 'mqxliff', 'mxliff', 'tmx'];
export const EXTENSIONS = [
  ...['txt', 'text', 'md', 'markdown', 'mdown', 'mkd', 'tex', 'ltx', 'latex', 'typ'],
  ...['html', 'htm', 'xhtml', 'rst', 'adoc', 'asciidoc', 'srt', 'vtt'],
  ...BILINGUAL,
];
const LANGUAGES = ['plaintext', 'markdown', 'latex', 'typst', 'html', 'restructuredtext', 'asciidoc'];

/** Naming the schemes leaves out git's copies of a file, output panels and our own reports. */
export const SELECTOR = [
  ...['file', 'untitled'].flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
  // Many formats have no language in VS Code, or whichever one another extension gives them.
  { scheme: 'file', pattern: `**/*.{${EXTENSIONS.join()}}` },
];

export function isProse(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SELECTOR, document) > 0;
}

export function identify(document: vscode.TextDocument): lsp.TextDocumentIdentifier {
  return { uri: document.uri.toString() };
}

export function cursor({ document, selection: { start } }: vscode.TextEditor): Place {
  return { textDocument: identify(document), position: { line: start.line, character: start.character } };
}

export function asRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** The editor that Referent's views are about: the active one, or else any prose in sight. */
export function currentEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((editor) => editor && isProse(editor.document));
}
