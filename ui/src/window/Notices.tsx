import { CircleAlert, Info, TriangleAlert, X } from "lucide-react";
import { Toast } from "radix-ui";
import type { ReactNode } from "react";
import { dismissSaved } from "../actions/notices";
import { IconButton } from "../controls/Button";
import { useStore } from "../store";
import { SavedCard } from "./SavedCard";

const ICONS = { plain: <Info />, warning: <TriangleAlert />, failure: <CircleAlert /> };

export function Notices(): ReactNode {
  const notice = useStore((state) => state.notice);
  const saved = useStore((state) => state.saved);
  const dismiss = (): void => useStore.setState({ notice: undefined });
  return (
    <Toast.Provider label="Notice">
      {notice && (
        <Toast.Root
          key={notice.key}
          className="notice"
          data-tone={notice.tone}
          duration={notice.tone === "plain" ? 5000 : Infinity}
          onOpenChange={dismiss}
        >
          {ICONS[notice.tone]}
          <Toast.Description className="notice-text">{notice.text}</Toast.Description>
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </Toast.Root>
      )}
      <div className="notices">
        {/* They stay until they are dismissed, since a tool may save while the person is away. */}
        {saved.map(({ path, author }) => (
          <SavedCard key={path} path={path} author={author} onDismiss={() => dismissSaved(path)} />
        ))}
        <Toast.Viewport className="notice-viewport" />
      </div>
    </Toast.Provider>
  );
}
