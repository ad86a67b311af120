import { type ReactNode, useState } from "react";
import { messageOf } from "../words";

interface Submission {
  busy: boolean;
  /** Why the last attempt failed, to be drawn in the dialog. */
  failure: ReactNode;
  submit: (work: () => Promise<unknown>) => void;
}

/** A dialog's work. If it fails, the dialog stays open with the reason and with all that was entered. */
export function useSubmission(): Submission {
  const [busy, setBusy] = useState(false);
  const [reason, setReason] = useState("");
  return {
    busy,
    failure: reason && (
      <p className="dialog-failure" role="alert">
        {reason}
      </p>
    ),
    submit(work) {
      setBusy(true);
      setReason("");
      work()
        .catch((error: unknown) => setReason(messageOf(error)))
        .finally(() => setBusy(false));
    },
  };
}
