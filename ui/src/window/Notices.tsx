import { CircleAlert, Info, X } from "lucide-react";
import { Toast } from "radix-ui";
import type { ReactNode } from "react";
import { IconButton } from "../controls/Button";
import { useStore } from "../store";

export function Notices(): ReactNode {
  const notice = useStore((state) => state.notice);
  const dismiss = (): void => useStore.setState({ notice: undefined });
  return (
    <Toast.Provider label="Notice">
      {notice && (
        <Toast.Root
          key={notice.key}
          className="notice"
          data-failure={notice.failure}
          duration={notice.failure ? Infinity : 5000}
          onOpenChange={dismiss}
        >
          {notice.failure ? <CircleAlert /> : <Info />}
          <Toast.Description className="notice-text">{notice.text}</Toast.Description>
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </Toast.Root>
      )}
      <Toast.Viewport className="notices" />
    </Toast.Provider>
  );
}
