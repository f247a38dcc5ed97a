import { homedir } from "node:os";
import { type Disposable, EventEmitter, type ExtensionContext, type Uri, window, workspace } from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  type InitializeParams,
  LanguageClient,
  type Middleware,
  RevealOutputChannelOn,
  ShowMessageRequest,
} from "vscode-languageclient/node";
import type {
  Answers,
  AnswersChanged,
  AnswersQuery,
  Comparison,
  Location,
  Position,
  Reply,
  Result,
  Trace,
  Words,
} from "../shared/protocol";
import { ask, askForText } from "./ask";
import { selector } from "./documents";
import { liveSettings, openSetting, readSettings, startSettings } from "./settings";

class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = {
      nfaResult: true,
      nfaPicture: true,
      nfaComparison: true,
      nfaAnswers: true,
      nfaReply: true,
      nfaInput: true,
    };
  }
}

/** The language server, across its restarts. */
export class Server {
  private readonly results = new EventEmitter<Result>();
  private readonly replies = new EventEmitter<Reply>();
  private readonly comparisons = new EventEmitter<Comparison>();
  private readonly answerChanges = new EventEmitter<AnswersChanged>();
  private readonly restarts = new EventEmitter<void>();
  readonly onResult = this.results.event;
  readonly onReply = this.replies.event;
  readonly onComparison = this.comparisons.event;
  readonly onAnswersChanged = this.answerChanges.event;
  readonly onRestart = this.restarts.event;

  private readonly log = window.createOutputChannel("NFA", { log: true });
  /** Requests wait here while the server starts. It holds no client if the start failed. */
  private client: Promise<Client | undefined> = Promise.resolve(undefined);
  private readonly listeners: Disposable[] = [
    workspace.onDidGrantWorkspaceTrust(() => this.restart()),
    workspace.onDidChangeConfiguration(async (event) => {
      const changed = (name: string): boolean => event.affectsConfiguration(`nfa.${name}`);
      if (startSettings.some(changed)) await this.restart();
      else if (liveSettings.some(changed)) await this.sendSettings();
    }),
  ];

  constructor(
    private readonly context: ExtensionContext,
    private readonly middleware: Middleware,
  ) {}

  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    await this.client;
    this.restarts.fire();
  }

  currentResult(uri: Uri): Promise<Result | undefined> {
    return this.request("nfa/currentResult", { uri: uri.toString() });
  }

  trace(uri: Uri, word: { position: Position } | { text: string }): Promise<Trace | undefined> {
    return this.request("nfa/trace", { uri: uri.toString(), ...word });
  }

  words(uri: Uri, from: number, to: number): Promise<Words | undefined> {
    return this.request("nfa/words", { uri: uri.toString(), from, to });
  }

  answers(uri: string, query: AnswersQuery): Promise<Answers | undefined> {
    return this.request("nfa/answers", { uri, ...query });
  }

  derivations(uri: string, atom: string): Promise<Location[] | undefined> {
    return this.request("nfa/derivations", { uri, atom });
  }

  execute<T>(command: string, ...args: unknown[]): Promise<T | undefined> {
    return this.request(ExecuteCommandRequest.method, { command, arguments: args });
  }

  async shutDown(): Promise<void> {
    for (const listener of this.listeners) listener.dispose();
    await this.stop();
    this.log.dispose();
  }

  private async request<T>(method: string, params: object): Promise<T | undefined> {
    const client = await this.client;
    if (!client?.isRunning()) return undefined;
    return (await client.sendRequest<T | null>(method, params)) ?? undefined;
  }

  private async sendSettings(): Promise<void> {
    const settings = { nfa: readSettings(liveSettings) };
    await (await this.client)?.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }

  private async stop(): Promise<void> {
    const client = await this.client;
    await client
      ?.dispose()
      .catch((error: unknown) => this.log.warn(`The server did not stop cleanly: ${String(error)}`));
  }

  private async start(): Promise<Client | undefined> {
    const bundled = this.context.asAbsolutePath(process.platform === "win32" ? "bin/nfa-lsp.exe" : "bin/nfa-lsp");
    const command = workspace.getConfiguration("nfa").get<string>("serverPath", "") || bundled;
    const client = new Client(
      "nfa",
      "NFA",
      // In the workspace's folder, a command such as `python -m clingo` would run the workspace's code.
      { command, args: ["serve", "--stdio"], options: { cwd: homedir() } },
      {
        documentSelector: selector,
        initializationOptions: () => ({
          ...readSettings([...startSettings, ...liveSettings]),
          trusted: workspace.isTrusted,
        }),
        middleware: this.middleware,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    client.onNotification("nfa/result", (result: Result) => this.results.fire(result));
    client.onNotification("nfa/reply", (reply: Reply) => this.replies.fire(reply));
    client.onNotification("nfa/comparison", (comparison: Comparison) => this.comparisons.fire(comparison));
    client.onNotification("nfa/answersChanged", (change: AnswersChanged) => this.answerChanges.fire(change));
    client.onRequest(ShowMessageRequest.type, ask);
    client.onRequest("nfa/input", askForText);
    try {
      await client.start();
      return client;
    } catch {
      void window
        .showErrorMessage(`The language server ${command} did not start. Check the setting nfa.serverPath.`, "Open Settings")
        .then((choice) => choice && openSetting("serverPath"));
      return undefined;
    }
  }
}
