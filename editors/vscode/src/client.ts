// The language client, fitted to long texts.

import type * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';

import { SELECTOR } from './documents';
import { programPath, workingFolder } from './program';
import { serverSettings } from './settings';

/**
 * Both wait until a whole novel is read. Pushed diagnostics come sooner, and the Cast view shows what the symbols
 * would, without holding up Markdown's own outline.
 */
const UNUSED: string[] = [lsp.DocumentDiagnosticRequest.method, lsp.DocumentSymbolRequest.method];

export class Client extends lsp.LanguageClient {
  constructor(log: vscode.LogOutputChannel, onCrash: () => void) {
    const program = { command: programPath(), args: ['lsp'], options: { cwd: workingFolder() } };
    super('referent', 'Referent', program, {
      documentSelector: SELECTOR,
      outputChannel: log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationOptions: serverSettings,
      initializationFailedHandler: () => false,
      middleware: { workspace: { configuration: () => [serverSettings()] } },
      errorHandler: {
        error: () => ({ action: lsp.ErrorAction.Continue }),
        closed: () => {
          onCrash();
          return { action: lsp.CloseAction.DoNotRestart };
        },
      },
    });
  }

  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    if (!('registrationType' in feature && UNUSED.includes(feature.registrationType.method))) {
      super.registerFeature(feature);
    }
  }

  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { referentStatus: true };
    // The status item shows the progress already.
    params.capabilities.window = { ...params.capabilities.window, workDoneProgress: false };
  }

  /** Only logs. The library's own notifications are in English, and speak to programmers. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
