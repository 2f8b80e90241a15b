// What the page asks of the thing that shows a file. CodeMirror is one such
// surface, and the page's own <textarea> is the other.

export interface File {
  name: string;
  text: string;
}

/** A remark on a line, such as a finding. */
export interface Mark {
  file: string;
  line: number;
  severity: "error" | "warning" | "info";
  message: string;
}

export interface Surface {
  /** Shows a file. The same object gets its cursor back. */
  open(file: File, readOnly: boolean): void;
  /** Replaces the marks of the open file. */
  mark(marks: Mark[]): void;
  /** Takes the focus, and goes to a line if given one. */
  focus(line?: number): void;
}

export interface Host {
  /** Is called with the new text of the open file. */
  edited(text: string): void;
  files(): File[];
}
