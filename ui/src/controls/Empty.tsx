import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}

/** Stands where there is nothing to show, and says why. */
export function Empty({ icon: Icon, title, text, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children}
    </div>
  );
}

/** Appears only if the wait is long enough to notice. */
export function Loading({ text }: { text: string }): ReactNode {
  return (
    <div className="empty loading" role="status">
      <LoaderCircle />
      <p>{text}</p>
    </div>
  );
}
