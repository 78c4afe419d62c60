// Shows a finished report, and saves it as it came if the writer asks.

import * as path from 'node:path';
import * as vscode from 'vscode';

const SCHEME = 'referent-report';

export interface Report {
  /** Where it would be saved, by default. */
  file: vscode.Uri;
  content: string;
}

export class Viewer implements vscode.TextDocumentContentProvider {
  private readonly documents = new Map<string, Report>();
  private readonly pages = new Map<vscode.WebviewPanel, Report>();
  private serial = 0;

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.documents.delete(uri.toString())),
    );
  }

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.documents.get(uri.toString())?.content;
  }

  async show(report: Report): Promise<void> {
    const name = path.posix.basename(report.file.path);
    if (name.endsWith('.html')) {
      const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
      const panel = vscode.window.createWebviewPanel('referent.report', name, vscode.ViewColumn.Active, options);
      panel.webview.html = report.content;
      this.pages.set(panel, report);
      panel.onDidDispose(() => this.pages.delete(panel));
    } else {
      const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: String(this.serial++) });
      this.documents.set(uri.toString(), report);
      await vscode.window.showTextDocument(uri, { preview: false });
    }
  }

  /** The report in the active tab. */
  active(): Report | undefined {
    const page = [...this.pages].find(([panel]) => panel.active);
    return page?.[1] ?? this.documents.get(String(vscode.window.activeTextEditor?.document.uri));
  }
}

export async function save(report: Report | undefined): Promise<void> {
  // The dialog asks before it lets a file be replaced.
  const file = report && (await vscode.window.showSaveDialog({ defaultUri: report.file }));
  if (file) await vscode.workspace.fs.writeFile(file, Buffer.from(report.content));
}
