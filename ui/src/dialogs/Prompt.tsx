import { type ChangeEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import { Button } from "../controls/Button";
import { Segments } from "../controls/Segments";
import { Shortcut } from "../controls/Shortcut";
import { Dialog, showDialog } from "./Dialog";
import { useSubmission } from "./submission";

interface Request<Kind> {
  title: string;
  text?: string;
  /** The passage that it is about. */
  quote?: string;
  label?: string;
  initial?: string;
  /** A name, not wording for the document. */
  line?: boolean;
  /** It may be left empty. */
  optional?: boolean;
  kinds?: [Kind, string][];
  action?: string;
  submit: (text: string, kind?: Kind) => Promise<unknown>;
}

export function prompt<Kind extends string = never>(request: Request<Kind>): Promise<unknown> {
  return showDialog((close) => <Prompt {...request} close={close} />);
}

function Prompt<Kind extends string>(props: Request<Kind> & { close: () => void }): ReactNode {
  const { title, quote, kinds, line, label = "New text", action = "Propose change", close } = props;
  const [text, setText] = useState(props.initial ?? "");
  const [kind, setKind] = useState(kinds?.[0]?.[0]);
  const { busy, failure, submit: attempt } = useSubmission();
  const ready = !busy && (text !== "" || props.optional);

  function submit(): void {
    if (ready) attempt(() => props.submit(text, kind).then(() => close()));
  }

  const field = {
    className: "field",
    "aria-label": label,
    placeholder: label,
    value: text,
    autoFocus: true,
    onChange: (event: ChangeEvent<{ value: string }>) => setText(event.target.value),
    onFocus: (event: { target: { select: () => void } }) => event.target.select(),
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
      event.preventDefault();
      submit();
    },
  };
  return (
    <Dialog title={title} text={props.text} onCancel={close}>
      <div className="dialog-fields">
        {quote && <blockquote className="quoted">{quote}</blockquote>}
        {kinds && kind && <Segments label="Kind of block" options={kinds} value={kind} onChange={setKind} />}
        {line ? <input {...field} /> : <textarea rows={5} dir="auto" {...field} />}
        {failure}
      </div>
      <footer>
        {!line && (
          <span className="grow faint">
            <Shortcut keys="Shift+Enter" /> for a new line
          </span>
        )}
        <Button onClick={() => close()}>Cancel</Button>
        <Button look="primary" disabled={!ready} onClick={submit}>
          {action}
        </Button>
      </footer>
    </Dialog>
  );
}
