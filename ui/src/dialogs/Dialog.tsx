import { Dialog as Parts } from "radix-ui";
import { Fragment, type ReactNode } from "react";
import { focusPage } from "../page/editor";
import { useStore } from "../store";

export type Close<T> = (answer?: T) => void;

let last: Promise<unknown> = Promise.resolve();
let shown = 0;

/** Dialogs wait their turn. The answer is `undefined` if the person cancels. */
export function showDialog<T>(draw: (close: Close<T>) => ReactNode): Promise<T | undefined> {
  const show = (resolve: Close<T>): void => {
    const number = ++shown;
    const close: Close<T> = (answer) => {
      // Work that outlives its cancelled dialog must not close the next one.
      if (number === shown) useStore.setState({ dialog: undefined });
      resolve(answer);
    };
    useStore.setState({ dialog: <Fragment key={number}>{draw(close)}</Fragment> });
  };
  const answer = last.then(() => new Promise<T | undefined>(show));
  last = answer;
  return answer;
}

/** After a menu or dialog, the keyboard goes back to the page unless something else has taken it. */
export function returnFocus(event: Event): void {
  event.preventDefault();
  const { dialog, active } = useStore.getState();
  if (!dialog && document.activeElement === document.body) focusPage(active);
}

interface DialogProps {
  title: string;
  text?: string;
  look?: "wide" | "palette";
  alert?: boolean;
  onCancel: () => void;
  children: ReactNode;
}

export function Dialog({ title, text, look, alert, onCancel, children }: DialogProps): ReactNode {
  return (
    <Parts.Root open onOpenChange={() => onCancel()}>
      <Parts.Portal>
        <Parts.Overlay className="veil" />
        <Parts.Content
          className={`dialog ${look ?? ""}`}
          role={alert ? "alertdialog" : "dialog"}
          onCloseAutoFocus={returnFocus}
          // A stray click must not throw away what was typed or chosen.
          onInteractOutside={(event) => look !== "palette" && event.preventDefault()}
          {...(!text && { "aria-describedby": undefined })}
        >
          <header>
            <Parts.Title>{title}</Parts.Title>
            {text && <Parts.Description>{text}</Parts.Description>}
          </header>
          {children}
        </Parts.Content>
      </Parts.Portal>
    </Parts.Root>
  );
}
