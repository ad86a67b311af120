import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import icon from "../../../icons/icon.svg";
import { perform } from "../actions/notices";
import { chooseFiles, openSample } from "../actions/tabs";
import { Button } from "../controls/Button";

export function Welcome({ firstStart }: { firstStart: boolean }): ReactNode {
  return (
    <div className="welcome">
      <img src={icon} alt="" />
      <h1>Nothing changes until you accept it</h1>
      <p>
        Every edit arrives as a proposal. Accept or reject each one, then commit. Your file changes in those
        places and nowhere else.
      </p>
      <blockquote>
        The Client shall pay within <del>sixty</del>
        <ins>thirty</ins> days.
      </blockquote>
      <div className="welcome-actions">
        <Button
          className="large"
          look={firstStart ? "primary" : undefined}
          onClick={() => perform(openSample)}
        >
          Try a sample document
        </Button>
        <Button
          className="large"
          look={firstStart ? undefined : "primary"}
          icon={FolderOpen}
          onClick={() => perform(() => chooseFiles())}
        >
          Open a file…
        </Button>
      </div>
      <p className="faint">Or drop a Word, Markdown, HTML, text or CSV file here.</p>
    </div>
  );
}
