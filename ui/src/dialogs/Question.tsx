import { Button } from "../controls/Button";
import { Dialog, showDialog } from "./Dialog";

interface Question<T> {
  title: string;
  text: string;
  options: (readonly [answer: T, title: string])[];
  /** What Enter chooses. Without it, Enter cancels. */
  preferred?: T;
  danger?: boolean;
}

export function choose<T extends string>({
  title,
  text,
  options,
  preferred,
  danger,
}: Question<T>): Promise<T | undefined> {
  return showDialog<T>((close) => (
    <Dialog alert title={title} text={text} onCancel={close}>
      <footer>
        <Button onClick={() => close()}>Cancel</Button>
        {options.map(([answer, label], index) => (
          <Button
            key={answer}
            look={danger ? "danger" : index === options.length - 1 ? "primary" : undefined}
            autoFocus={answer === preferred}
            onClick={() => close(answer)}
          >
            {label}
          </Button>
        ))}
      </footer>
    </Dialog>
  ));
}

export async function confirm({
  action,
  ...question
}: {
  title: string;
  text: string;
  action: string;
  danger?: boolean;
}): Promise<boolean> {
  return (await choose({ ...question, options: [["yes", action]] })) === "yes";
}
