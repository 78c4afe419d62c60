// Colours every chain in sight.

import * as vscode from 'vscode';

import { asRange, identify, isProse } from './documents';
import { CHAINS, COLOURS, type Chain } from './protocol';
import { coalesced } from './refresh';
import type { Server } from './server';
import { settings } from './settings';

export function themeColour(colour: number): vscode.ThemeColor {
  return new vscode.ThemeColor(`referent.chain${colour + 1}`);
}

/** How much of a colour goes behind a word, in per cent: a highlighter pen on a light page, and a glow on a dark one. */
const TINT = { light: 35, dark: 13 };

/** There are more chains than colours, so those that share a colour with a leading character have another shape. */
const SHAPES = ['highlight', 'box', 'underline'] as const;
type Shape = (typeof SHAPES)[number];

function shapeOf({ isLeading, isNamed }: Chain): Shape {
  return isLeading ? 'highlight' : isNamed ? 'box' : 'underline';
}

function style(colour: number, shape: Shape): vscode.TextEditorDecorationType {
  const tint = (percent: number) =>
    `color-mix(in srgb, var(--vscode-referent-chain${colour + 1}) ${percent}%, transparent)`;
  const line = { borderColor: themeColour(colour), borderStyle: 'solid' };
  const looks = {
    highlight: {
      light: { backgroundColor: tint(TINT.light) },
      dark: { backgroundColor: tint(TINT.dark), color: themeColour(colour) },
      borderRadius: '3px',
    },
    box: { ...line, borderWidth: '1px', borderRadius: '3px' },
    underline: { ...line, borderWidth: '0 0 2px' },
  };
  const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
  return vscode.window.createTextEditorDecorationType({ ...looks[shape], rangeBehavior });
}

/** The lines in sight and as many on either side, so that scrolling finds them coloured. */
function around({ visibleRanges }: vscode.TextEditor) {
  const [first, last] = [visibleRanges[0]?.start.line ?? 0, (visibleRanges.at(-1)?.end.line ?? 0) + 1];
  const margin = visibleRanges.reduce((lines, { start, end }) => lines + end.line - start.line, 0);
  return { start: { line: Math.max(0, first - margin), character: 0 }, end: { line: last + margin, character: 0 } };
}

export function colourChains(server: Server): vscode.Disposable {
  const styles = SHAPES.flatMap((shape) =>
    Array.from({ length: COLOURS }, (_, colour) => ({ colour, shape, type: style(colour, shape) })),
  );
  const paint = (editor: vscode.TextEditor, chains: Chain[]) => {
    for (const { colour, shape, type } of styles) {
      const own = chains.filter((chain) => chain.colour === colour && shapeOf(chain) === shape);
      editor.setDecorations(
        type,
        own.flatMap((chain) => chain.ranges.map(asRange)),
      );
    }
  };
  const refresh = coalesced(async () => {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const version = document.version;
      const isWanted = settings().get('colourChains') && isProse(document);
      const params = { textDocument: identify(document), range: around(editor) };
      const chains = isWanted ? await server.ask(CHAINS, params) : [];
      // After an edit the places are wrong, and the server's next status brings another round.
      if (document.version === version) paint(editor, chains ?? []);
    }
  });
  const refreshIfOn = () => settings().get('colourChains') && refresh();
  return vscode.Disposable.from(
    ...styles.map(({ type }) => type),
    server.onDidChange(refreshIfOn),
    vscode.window.onDidChangeVisibleTextEditors(refreshIfOn),
    vscode.window.onDidChangeTextEditorVisibleRanges(refreshIfOn),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('referent.colourChains') && refresh(),
    ),
  );
}
