// The server's life: it starts with the first prose, and when it fails, the writer is told what to do.

import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';

import { Client } from './client';
import { isProse } from './documents';
import { causeOf, chosenPath, run } from './program';
import { STATUS, type Status } from './protocol';
import { serverSettings } from './settings';

/** How long a program gets to say its version, so that one which hangs cannot hold up every later start. */
const PATIENCE_MS = 60_000;

export class Server {
  /** Why it is not running. */
  failure?: string;
  private client?: Client;
  /** The last start or stop, which the next one and every request wait for. */
  private turn?: Promise<void>;
  private readonly statuses = new Map<string, Status>();
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires whenever earlier answers may be out of date. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly log: vscode.LogOutputChannel) {}

  watch(): vscode.Disposable {
    const startFor = (document: vscode.TextDocument) => {
      if (!this.turn && isProse(document)) void this.restart();
    };
    vscode.workspace.textDocuments.forEach(startFor);
    return vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument(startFor),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.statuses.delete(uri.toString())),
      vscode.workspace.onDidChangeConfiguration((event) => this.reconfigure(event)),
    );
  }

  restart(): Promise<void> {
    return (this.turn = this.stop().then(() => this.start()));
  }

  async stop(): Promise<void> {
    await this.turn;
    const client = this.client;
    this.client = undefined;
    // One that does not answer is killed by the library, which is as good.
    await client?.dispose().catch(() => undefined);
  }

  status(document: vscode.TextDocument): Status | undefined {
    return this.statuses.get(document.uri.toString());
  }

  /** The answer, or undefined if the server has failed or the text has gone meanwhile. */
  async ask<P, R>(request: lsp.RequestType<P, R, void>, params: P): Promise<R | undefined> {
    await this.turn;
    try {
      return await this.client?.sendRequest<R>(request.method, params);
    } catch (error) {
      this.log.info(`${request.method}: ${causeOf(error)}`);
      return undefined;
    }
  }

  private async reconfigure(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (this.turn && event.affectsConfiguration('referent.server.path')) {
      await this.restart();
    } else if (event.affectsConfiguration('referent')) {
      await this.turn;
      await this.client?.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings: serverSettings() });
    }
  }

  private async start(): Promise<void> {
    this.reset(undefined);
    try {
      this.log.info((await run(['--version'], { signal: AbortSignal.timeout(PATIENCE_MS) })).trim());
      const client = new Client(this.log, () => {
        if (this.client === client) this.crash();
      });
      client.onNotification(STATUS, (status) => this.note(status));
      await client.start();
      this.client = client;
    } catch (error) {
      this.cannotStart(causeOf(error));
    }
  }

  private note(status: Status): void {
    const uri = vscode.Uri.parse(status.uri).toString();
    const isNews = status.percent === null || status.percent !== this.statuses.get(uri)?.percent;
    this.statuses.set(uri, status);
    if (isNews) this.changed.fire();
  }

  private reset(failure: string | undefined): void {
    this.failure = failure;
    this.client = undefined;
    this.statuses.clear();
    this.changed.fire();
  }

  private cannotStart(cause: string): void {
    const advice = chosenPath()
      ? vscode.l10n.t('Correct the setting “Referent › Server: Path”, or clear it to use the built-in server.')
      : vscode.l10n.t('Reinstall the extension from the package for this system ({0}).', platform());
    this.fail(`${vscode.l10n.t('Referent could not start: {0}.', cause)} ${advice}`, {
      title: vscode.l10n.t('Open Settings'),
      command: 'workbench.action.openSettings',
      arguments: ['referent.server.path'],
    });
  }

  private crash(): void {
    const message = vscode.l10n.t(
      'Referent stopped unexpectedly. Your text is safe. Restart it, and if this happens again, look in the log for the cause.',
    );
    this.fail(message, { title: vscode.l10n.t('Restart'), command: 'referent.restart' });
  }

  private fail(message: string, remedy: vscode.Command): void {
    this.log.error(message);
    this.reset(message);
    const showLog: vscode.Command = { title: vscode.l10n.t('Show Log'), command: 'referent.showLog' };
    void vscode.window.showErrorMessage(message, remedy, showLog).then((choice) => choice && execute(choice));
  }
}

function platform(): string {
  return `${process.platform}-${process.arch}`;
}

export async function execute({ command, arguments: args = [] }: lsp.Command | vscode.Command): Promise<void> {
  await vscode.commands.executeCommand(command, ...(args as unknown[]));
}
