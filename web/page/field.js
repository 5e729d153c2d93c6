// A text that is typed, pasted, dropped or picked. A file reaches the library as its own bytes.

import { element, find, make } from "../../src/explain/page/dom.js";
import { quick } from "./engine.js";
import { refusal } from "./output.js";

/** @import { Refused } from "./types.js" */

/** A browser takes seconds to lay out a much longer text, so such a one is held out of sight. */
const MOST_SHOWN = 100_000;

export class Field {
  /**
   * @param {string} id That of the text area. Its other elements add `-file`, `-pick` and `-clear`.
   * @param {() => void} changed
   */
  constructor(id, changed) {
    this.area = find(id, HTMLTextAreaElement);
    this.prompt = this.area.placeholder;
    this.changed = changed;
    this.clear = element(`${id}-clear`);
    /** @type {Blob | null} */
    this.content = null;

    const picker = find(`${id}-file`, HTMLInputElement);
    element(`${id}-pick`).onclick = () => picker.click();
    picker.onchange = () => {
      if (picker.files?.[0]) this.setFile(picker.files[0]);
      picker.value = "";
    };
    this.clear.onclick = () => {
      this.setText("");
      this.area.focus();
    };
    this.area.oninput = () => this.hold(this.area.value ? new Blob([this.area.value]) : null);
    this.area.onpaste = event => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length <= MOST_SHOWN) return;
      event.preventDefault();
      const { value, selectionStart, selectionEnd } = this.area;
      this.setFile(new File([value.slice(0, selectionStart), text, value.slice(selectionEnd)], "The pasted text"));
    };
  }

  /**
   * @param {Blob | null} content
   * @param {string} [placeholder]
   */
  hold(content, placeholder = this.prompt) {
    this.content = content;
    this.area.placeholder = placeholder;
    this.clear.hidden = !content;
    this.changed();
  }

  /** @param {string} text */
  setText(text) {
    this.area.value = text;
    this.hold(text ? new Blob([text]) : null);
  }

  /** @param {File} file */
  async setFile(file) {
    this.area.value = "";
    this.hold(file, `${file.name} (${file.size.toLocaleString("en")} bytes) is loaded, but not shown.`);
    const text = file.size <= MOST_SHOWN ? await file.text() : "";
    // What is no plain UTF-8 would be shown as other text than the library reads.
    if (this.content === file && !/[\0\ufffd]/.test(text)) this.area.value = text;
  }

  /**
   * A refusal of this text, with its place marked.
   * @param {Refused} refused
   */
  async mark(refused) {
    const { content } = this, { line, column } = refused;
    const excerpt = content && line && column && await quick.ask("excerpt", content, line, column).catch(() => null);
    if (!excerpt) return [refusal(refused)];
    const shown = make("pre", "");
    shown.append(`${line} │ ${excerpt[0]}`, make("mark", excerpt[1] || " "), excerpt[2]);
    return [refusal(refused), shown];
  }
}
