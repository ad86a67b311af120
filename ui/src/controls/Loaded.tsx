import { CircleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { messageOf } from "../words";
import { Empty, Loading } from "./Empty";

interface LoadedProps<T> {
  /** Runs again when it changes. The earlier value shows meanwhile. */
  load: () => Promise<T>;
  /** What is loaded, as it would follow "Reading". */
  what: string;
  children: (value: T) => ReactNode;
}

export function Loaded<T>({ load, what, children }: LoadedProps<T>): ReactNode {
  const [outcome, setOutcome] = useState<{ value: T } | { failure: string }>();
  useEffect(() => {
    let wanted = true;
    const settled = load().then(
      (value) => ({ value }),
      (error: unknown) => ({ failure: messageOf(error) }),
    );
    void settled.then((it) => wanted && setOutcome(it));
    return () => {
      wanted = false;
    };
  }, [load]);
  if (!outcome) return <Loading text={`Reading ${what}…`} />;
  if ("failure" in outcome)
    return <Empty icon={CircleAlert} title={`Could not read ${what}`} text={outcome.failure} />;
  return children(outcome.value);
}
