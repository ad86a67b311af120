import { type ChangeEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import { Button } from "../controls/Button";
import { Segments } from "../controls/Segments";
import { Shortcut } from "../controls/Shortcut";
import { messageOf } from "../words";
import { Dialog, showDialog } from "./Dialog";

interface Request<Kind> {
  title: string;
  text?: string;
  /** The passage that it is about. */
  quote?: string;
  label?: string;
  initial?: string;
  /** A name, not wording for the document. */
  line?: boolean;
  kinds?: [Kind, string][];
  action?: string;
  /** If this fails, the dialog stays open with the reason and with what was typed. */
  submit: (text: string, kind?: Kind) => Promise<unknown>;
}

export function prompt<Kind extends string = never>(request: Request<Kind>): Promise<unknown> {
  return showDialog((close) => <Prompt {...request} close={close} />);
}

function Prompt<Kind extends string>(props: Request<Kind> & { close: () => void }): ReactNode {
  const { title, quote, kinds, line, label = "New text", action = "Propose change", close } = props;
  const [text, setText] = useState(props.initial ?? "");
  const [kind, setKind] = useState(kinds?.[0]?.[0]);
  const [failure, setFailure] = useState("");
  const [busy, setBusy] = useState(false);
  const ready = !busy && text !== "";

  function submit(): void {
    if (!ready) return;
    setBusy(true);
    props.submit(text, kind).then(
      () => close(),
      (error: unknown) => {
        setFailure(messageOf(error));
        setBusy(false);
      },
    );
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
        {failure && (
          <p className="dialog-failure" role="alert">
            {failure}
          </p>
        )}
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
