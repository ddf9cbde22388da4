// Draws a technique's marks on the text. crates/web/src/editor/marks.rs writes the same shapes.

import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, gutter, GutterMarker, WidgetType } from "@codemirror/view";

interface Glyph {
  line: number;
  class: string;
  outline: string;
  title: string;
}

interface Span {
  range: { line: number; column: number; end_line: number; end_column: number };
  class: string;
  title: string;
}

interface Note {
  line: number;
  class: string;
  text: string;
}

export interface Marks {
  gutter: Glyph[];
  spans: Span[];
  notes: Note[];
  shades: { line: number; class: string; strength: number }[];
  scroll_to: number | null;
}

export const showMarks = StateEffect.define<Marks>();
export const focusLines = StateEffect.define<{ pointed: number[]; step: number | undefined }>();

const SVG = "http://www.w3.org/2000/svg";

class GlyphMarker extends GutterMarker {
  readonly glyph: Glyph;

  constructor(glyph: Glyph) {
    super();
    this.glyph = glyph;
  }

  override toDOM(): Node {
    const svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("viewBox", "0 0 16 16");
    svg.setAttribute("class", `icon mark ${this.glyph.class}`);
    svg.dataset.markedLine = String(this.glyph.line);
    svg.appendChild(document.createElementNS(SVG, "title")).textContent = this.glyph.title;
    svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", this.glyph.outline);
    return svg;
  }
}

class NoteWidget extends WidgetType {
  readonly note: Note;

  constructor(note: Note) {
    super();
    this.note = note;
  }

  override toDOM(): HTMLElement {
    const span = document.createElement("span");
    span.className = `code-note ${this.note.class}`;
    // Drawn by the style sheet, so that it is never taken for the program's text.
    // The joiner keeps a line from ending inside `->`.
    span.dataset.note = this.note.text.replaceAll("->", "-\u2060>");
    return span;
  }
}

function lineOf(doc: Text, line: number) {
  return doc.line(Math.max(1, Math.min(line, doc.lines)));
}

/** The engine counts characters; JavaScript counts UTF-16 units. */
function offset(doc: Text, line: number, column: number): number {
  const { from, text } = lineOf(doc, line);
  const before = Array.from(text).slice(0, Math.max(0, column - 1));
  return from + before.join("").length;
}

function decorate(doc: Text, marks: Marks): DecorationSet {
  const spans = marks.spans.flatMap(({ range, title, class: kind }) => {
    const to = offset(doc, range.end_line, range.end_column);
    // Something missing has no width, so the character before it stands in.
    const from = Math.min(offset(doc, range.line, range.column), to - 1);
    return from < 0 ? [] : Decoration.mark({ class: `code-span ${kind}`, attributes: { title } }).range(from, to);
  });
  const notes = marks.notes.map((note) =>
    Decoration.widget({ widget: new NoteWidget(note), side: 1 }).range(lineOf(doc, note.line).to),
  );
  const shades = marks.shades.map((shade) => {
    const attributes = { class: `code-shade ${shade.class}`, style: `--strength: ${shade.strength}` };
    return Decoration.line({ attributes }).range(lineOf(doc, shade.line).from);
  });
  return Decoration.set([...spans, ...notes, ...shades], true);
}

const drawn = StateField.define<{ text: DecorationSet; gutter: RangeSet<GutterMarker> }>({
  create: () => ({ text: Decoration.none, gutter: RangeSet.empty }),
  update(old, { effects, changes, newDoc }) {
    const marks = effects.find((effect) => effect.is(showMarks))?.value as Marks | undefined;
    if (!marks) return { text: old.text.map(changes), gutter: old.gutter.map(changes) };
    const glyphs = marks.gutter.map((glyph) => new GlyphMarker(glyph).range(lineOf(newDoc, glyph.line).from));
    return { text: decorate(newDoc, marks), gutter: RangeSet.of(glyphs, true) };
  },
  provide: (field) => EditorView.decorations.from(field, (value) => value.text),
});

export function markGutter(domEventHandlers: Parameters<typeof gutter>[0]["domEventHandlers"] & {}): Extension {
  const markers = (view: EditorView) => view.state.field(drawn).gutter;
  return [drawn, gutter({ class: "code-marks", markers, domEventHandlers })];
}

export const lineFocus = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    const focus = effects.find((effect) => effect.is(focusLines));
    if (!focus?.is(focusLines)) return old.map(changes);
    const light = (name: string) => (line: number) => Decoration.line({ class: name }).range(lineOf(newDoc, line).from);
    const { pointed, step } = focus.value;
    const lit = [...new Set(pointed)].map(light("code-pointed"));
    return Decoration.set(step ? [...lit, light("code-step")(step)] : lit, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
