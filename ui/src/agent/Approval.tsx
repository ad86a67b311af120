import { ShieldQuestion } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { answer } from "../actions/agent";
import { perform } from "../actions/notices";
import { Button } from "../controls/Button";
import { ScriptListing } from "../dialogs/Script";
import type { Asking } from "../wire";

/** Longer than a double click, whose second half would otherwise allow the next question. */
const ARMING_MS = 700;

/** It never takes the keyboard, so a key that was meant for something else cannot answer it. */
export function Approval({
  asking: { title, details, script, irreversible },
}: {
  asking: Asking;
}): ReactNode {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <section className="approval" role="alert">
      <p className="aside">
        <ShieldQuestion />
        The agent asks you to allow this
      </p>
      <h3>{title}</h3>
      {details.map((detail, index) => (
        <p key={index}>{detail}</p>
      ))}
      {irreversible && <p className="irreversible">This cannot be undone.</p>}
      {script !== null && <ScriptListing script={script} />}
      <div className="halves">
        <Button onClick={() => perform(() => answer(false))}>Don’t allow</Button>
        <Button
          look={irreversible ? "danger" : "primary"}
          disabled={!armed}
          onClick={() => perform(() => answer(true))}
        >
          Allow
        </Button>
      </div>
    </section>
  );
}
