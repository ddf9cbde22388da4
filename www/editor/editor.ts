// CodeMirror, set up for Java and C. crates/web/src/editor drives it.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { c, java } from "@codemirror/legacy-modes/mode/clike";
import { Compartment, EditorState } from "@codemirror/state";
import { type BlockInfo, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { StyleModule } from "style-mod";
import { focusLines, lineFocus, markGutter, type Marks, showMarks } from "./marks.ts";

interface Tell {
  (what: "change", text: string): void;
  (what: "point" | "line", line: number | undefined): void;
}

// The security policy forbids the <style> element that CodeMirror would add, and allows a constructed sheet.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];
StyleModule.mount = (_root, modules) => {
  const rules = [modules].flat().map((module) => module.getRules());
  sheet.replaceSync(`@layer codemirror { ${rules.join("\n")} }`);
};

const CONTRACT_START = /^\/[/*]([+-]\w+)*@/;

/** A comment that holds a contract is part of the program, and must not fade as comments do. */
function withContracts(parser: StreamParser<unknown>): StreamLanguage<unknown> {
  // The parser copies its state by its own fields, so whether a contract is open is kept among them.
  type State = { inContract?: boolean };
  return StreamLanguage.define({
    ...parser,
    token(stream, state) {
      const kind = parser.token(stream, state);
      if (kind !== "comment") return kind;
      const text = stream.current();
      const own = state as State;
      const isContract = own.inContract === true || CONTRACT_START.test(text);
      own.inContract = isContract && (own.inContract === true || text.startsWith("/*")) && !text.endsWith("*/");
      return isContract ? null : kind;
    },
  });
}

const languages = { c: withContracts(c), java: withContracts(java) };
const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.typeName, tags.meta], class: "code-keyword" },
  { tag: tags.comment, class: "code-comment" },
]);

export class Editor {
  readonly #view: EditorView;
  readonly #language = new Compartment();
  readonly #tell: Tell;
  /** Texts that were reported and have not come back yet. An echo that comes late must not undo later typing. */
  #echoes: string[] = [];
  #setting = false;
  #pointed: number | undefined;
  #step: number | undefined;

  constructor(parent: Element, label: string, whenEmpty: string, text: string, readOnly: boolean, tell: Tell) {
    this.#tell = tell;
    const click = (view: EditorView, block: BlockInfo) => {
      tell("line", view.state.doc.lineAt(block.from).number);
      return true;
    };
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lineNumbers({ domEventHandlers: { click } }),
        markGutter({ click }),
        lineFocus,
        history(),
        indentOnInput(),
        bracketMatching(),
        indentUnit.of("    "),
        syntaxHighlighting(highlighter),
        placeholder(whenEmpty),
        // Tab is left to the browser, so that the keyboard is never trapped here.
        keymap.of([...defaultKeymap, ...historyKeymap]),
        this.#language.of(languages.java),
        EditorView.lineWrapping,
        EditorState.tabSize.of(4),
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.domEventHandlers({
          // The page opens a dropped file; CodeMirror would insert it.
          drop: (event) => Boolean(event.dataTransfer?.files.length),
          beforeinput: typeOverSelection,
        }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !this.#setting) {
            const changed = update.state.doc.toString();
            this.#echoes.push(changed);
            tell("change", changed);
          } else if (update.selectionSet && update.view.hasFocus) {
            this.#point(update.state.doc.lineAt(update.state.selection.main.head).number);
          }
        }),
      ],
    });
    this.#view.dom.addEventListener("mousemove", (event) => this.#point(this.#lineAt(event.clientY)));
    this.#view.dom.addEventListener("pointerleave", () => this.#point(undefined));
    this.#view.dom.addEventListener("focusout", () => this.#point(undefined));
  }

  setText(text: string): void {
    const echo = this.#echoes.indexOf(text);
    this.#echoes = echo < 0 ? [] : this.#echoes.slice(echo + 1);
    const old = this.#view.state.doc.toString();
    const next = text.replace(/\r\n?/g, "\n");
    if (echo >= 0 || old === next) return;
    this.#setting = true;
    this.#view.dispatch({ changes: difference(old, next), annotations: isolateHistory.of("full") });
    this.#setting = false;
  }

  setLanguage(isC: boolean): void {
    this.#view.dispatch({ effects: this.#language.reconfigure(isC ? languages.c : languages.java) });
  }

  setMarks(json: string): void {
    const marks: Marks = JSON.parse(json);
    this.#view.dispatch({ effects: showMarks.of(marks) });
    if (!this.#view.hasFocus && this.#pointed === undefined) this.#scrollTo(marks.scroll_to ?? undefined);
  }

  /** Lights the lines, and scrolls to one that was chosen in another pane. */
  setFocus(pointed: Uint32Array, step: number | undefined): void {
    this.#view.dispatch({ effects: focusLines.of({ pointed: [...pointed], step }) });
    if (step !== this.#step) this.#scrollTo(step);
    else if (this.#pointed === undefined) this.#scrollTo(pointed[0]);
    this.#step = step;
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** CodeMirror's own scrolling would also move a course page that embeds this one. */
  #scrollTo(line: number | undefined): void {
    const { state, scrollDOM } = this.#view;
    if (!line || line > state.doc.lines) return;
    const { top, bottom, height } = this.#view.lineBlockAt(state.doc.line(line).from);
    const inView = top >= scrollDOM.scrollTop && bottom + height <= scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (!inView) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }

  #lineAt(y: number): number | undefined {
    const height = y - this.#view.documentTop;
    const block = this.#view.lineBlockAtHeight(height);
    return height > block.bottom ? undefined : this.#view.state.doc.lineAt(block.from).number;
  }

  #point(line: number | undefined): void {
    if (line === this.#pointed) return;
    this.#pointed = line;
    this.#tell("point", line);
  }
}

/** Left to itself, Chromium would carry the old text's look over in a style attribute, against the security policy. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (view.state.readOnly) return true;
  if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** One change that leaves the common start and end alone, and so the cursor too. */
function difference(old: string, next: string): { from: number; to: number; insert: string } {
  const most = Math.min(old.length, next.length);
  let head = 0;
  while (head < most && old[head] === next[head]) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: next.slice(head, next.length - tail) };
}
